import type { Reference } from '../../fixtures/hosting/reference.js'

/** Each is named like its pack, and loads only when it is used. */
const loaders = {
  astrato: () => import('../../fixtures/astrato/index.js'),
  lightdash: () => import('../../fixtures/lightdash/index.js'),
}

export type Contract = keyof typeof loaders

export const contracts = Object.keys(loaders) as Contract[]

export async function referenceFor(contract: Contract): Promise<Reference> {
  return (await loaders[contract]()).reference
}
