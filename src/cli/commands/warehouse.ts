import { type Command, Option } from 'commander'
import { integer } from '../flags.js'

const actions = () => import('../actions/warehouse.js')

function withDataSet(command: Command): Command {
  return command
    .option('--scale <n>', 'thousands of orders (default: 1)', integer(1))
    .option('--schema <name>', 'the schema for the data set (default: assay)')
    .option('--config <file>', "start from this file's `warehouse` settings; flags win")
}

export function addWarehouseCommands(program: Command): void {
  const warehouse = program.command('warehouse').description('give the data set to a server that you start yourself')
  withDataSet(warehouse.command('up').description('start a warehouse, print its URL and serve it until Ctrl-C'))
    .addOption(
      new Option('--engine <name>', 'postgres and trino need Docker (default: embedded)').choices([
        'embedded',
        'postgres',
        'trino',
      ]),
    )
    .option('--port <n>', 'on 127.0.0.1 (default: a free one)', integer(1))
    .action(async (flags) => (await actions()).up(flags))
  withDataSet(warehouse.command('seed').description('load the data set into its own schema of an existing database'))
    .argument('[url]', 'postgres://user@host:port/database, or for Trino http(s)://user@host:port/catalog')
    .action(async (url, flags) => (await actions()).seed(url, flags))
}
