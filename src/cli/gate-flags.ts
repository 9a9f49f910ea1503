import { UsageError } from '../errors.js'
import type { GateOptions } from '../gate/prepare.js'

export interface GateFlags extends Pick<GateOptions, 'baseline' | 'require'> {
  updateBaseline?: boolean
  pin?: boolean
  reason?: string
}

/** Only what was given, so that it can be laid over a config. */
export function gateOptionsOf({ baseline, require, updateBaseline, pin, reason }: GateFlags): GateOptions {
  if (!updateBaseline && (pin || reason)) throw new UsageError('--pin and --reason go with --update-baseline.')
  return {
    ...(baseline !== undefined && { baseline }),
    ...(require && { require }),
    ...(updateBaseline && { updateBaseline: { pin, reason } }),
  }
}
