import type { Command } from 'commander'
import { integer, repeated, withReports, withTarget } from '../flags.js'

export function addRunCommand(program: Command): void {
  withReports(withTarget(program.command('run').description('judge a server')))
    .option('--seed <n>', 'for generated values (default: 1)', integer(0))
    .option('--examples <n>', 'random cases for each property (default: 20)', integer(1))
    .option('--bulk-tool <glob>', 'allow generated calls in bulk to these tools; repeatable', repeated)
    .option('--slow', 'also run the checks that take minutes')
    .option('--concurrency <n>', 'requests in flight at once', integer(1))
    .action(async (target, flags) => (await import('../actions/run.js')).runAction(target, flags))
}
