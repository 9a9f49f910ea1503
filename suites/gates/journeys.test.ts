import { cli } from '../support/scratch.js'
import { journeys } from './journeys.js'

journeys(cli)
