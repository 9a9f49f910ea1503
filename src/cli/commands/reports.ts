import type { Command } from 'commander'
import { repeated, withGate, withOutput } from '../flags.js'

const actions = () => import('../actions/reports.js')

export function addReportCommands(program: Command): void {
  withGate(withOutput(program.command('report')))
    .description('render a JSON report again, in any format')
    .argument('<report.json>')
    .action(async (path, flags) => (await actions()).report(path, flags))
  withGate(withOutput(program.command('merge')))
    .description('join the JSON reports of all shards, and judge the whole run')
    .argument('<report.json...>')
    .action(async (paths, flags) => (await actions()).merge(paths, flags))
  program
    .command('diff')
    .description('list changed verdicts and breaking changes to tools')
    .argument('<old.json>')
    .argument('<new.json>')
    .option('--json', 'print JSON')
    .action(async (before, after, flags) => (await actions()).diff(before, after, flags))
  program
    .command('coverage')
    .description("list a pack's clauses, each with its checks or the reason that it has none")
    .option('--pack <name|path>', 'repeatable (default: mcp)', repeated)
    .option('--json', 'print JSON')
    .action(async (flags) => (await import('../actions/coverage.js')).coverage(flags))
}
