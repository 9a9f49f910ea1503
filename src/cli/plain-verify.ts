import { verify } from './actions/verify.js'
import { launch } from './launch.js'

const [, , , certificate = '', , key = ''] = process.argv
launch(() => verify(certificate, { key }))
