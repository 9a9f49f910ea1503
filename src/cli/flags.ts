import { type Command, InvalidArgumentError, Option } from 'commander'
import { levels } from '../levels.js'
import { isRevision, revisions } from '../wire/revisions.js'

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value]

export function integer(min: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^-?\d+$/.test(text) && value >= min && value < 2 ** 31) return value
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${2 ** 31 - 1}.`)
  }
}

function revision(text: string, earlier?: string[]): string[] {
  if (isRevision(text)) return repeated(text, earlier)
  throw new InvalidArgumentError(`The revisions are ${revisions.join(', ')}.`)
}

export function withPacks(command: Command): Command {
  return command
    .option('--pack <name|path>', 'a pack to run; repeatable (default: mcp)', repeated)
    .option('--config <file>', 'default: assay.yaml, if present; flags win')
}

/** The options of every command that ends in a report. */
export function withReports(command: Command): Command {
  return command
    .option('--only <glob>', 'only these checks; repeatable', repeated)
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
}

/** The arguments of every command that talks to a server. */
export function withTarget(command: Command): Command {
  return withPacks(command)
    .usage('<url> [options]  |  [options] -- <command> [args]')
    .argument('[target...]', 'a URL, or after `--` a command')
    .option('-H, --header <header>', "a request header, as 'Name: value'; repeatable", repeated)
    .option('--env <K=V>', "a variable for the server's process; repeatable", repeated)
    .option('--revision <date>', 'judge this revision; repeatable (default: the newest of each era)', revision)
    .addOption(
      new Option('--tools <policy>', 'which tools may be called (default: read-only)').choices(['none', 'read-only']),
    )
    .option('--allow-tool <glob>', 'also call these tools; repeatable', repeated)
    .option('--timeout <ms>', 'the deadline for one whole response', integer(1))
}
