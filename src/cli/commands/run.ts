import { type Command, Option } from 'commander'
import { levels } from '../../levels.js'
import { integer, repeated, withTarget } from '../flags.js'

export function addRunCommand(program: Command): void {
  withTarget(program.command('run').description('judge a server'))
    .option('--only <glob>', 'run only these checks; repeatable', repeated)
    .option('--seed <n>', 'for generated values (default: 1)', integer(0))
    .option('--examples <n>', 'random cases for each property (default: 20)', integer(1))
    .option('--bulk-tool <glob>', 'allow generated calls in bulk to these tools; repeatable', repeated)
    .option('--slow', 'also run the checks that take minutes')
    .option('--concurrency <n>', 'requests in flight at once', integer(1))
    .addOption(new Option('--fail-on <level>', 'the weakest level that fails the run (default: must)').choices(levels))
    .option(
      '--report <format=path>',
      'json, junit, sarif, html, markdown, github or badge; `-` is stdout; repeatable',
      repeated,
    )
    .addOption(
      new Option('--evidence <amount>', 'what report files keep of a failure (default: excerpt)').choices([
        'excerpt',
        'full',
      ]),
    )
    .option('--verbose', 'list every result')
    .action(async (target, flags) => (await import('../actions/run.js')).runAction(target, flags))
}
