import { CommanderError } from 'commander'
import { launch } from './launch.js'
import { createProgram } from './program.js'

launch(async () => {
  try {
    await createProgram().parseAsync()
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    // Commander has already printed its own message.
    process.exitCode = error.exitCode === 0 ? 0 : 2
  }
})
