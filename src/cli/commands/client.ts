import type { Command } from 'commander'
import { limits } from '../../limits.js'
import { integer, repeated, withReports } from '../flags.js'

export function addClientCommand(program: Command): void {
  const command = program
    .command('client')
    .description("run a client through a contract's scenarios, and judge what it does")
    .usage('--pack <name> [options] -- <command> [args]')
    .argument('<command...>', 'the client; it finds the server in MCP_URL, or in place of {url}')
    .requiredOption('--pack <name|path>', 'the contract')
    .option('--scenario <name>', 'only this scenario; repeatable (default: all that are short)', repeated)
    .option('--env <K=V>', "a variable for the client's process; repeatable", repeated)
    .option('--timeout <ms>', `the deadline for one scenario (default: ${limits.scenarioMs})`, integer(1))
  withReports(command).action(async (words, flags) => (await import('../actions/client.js')).clientAction(words, flags))
}
