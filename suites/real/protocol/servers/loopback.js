// Preloaded into each HTTP server: whatever address it asks for, it gets a free loopback port, which is printed.
import { Server } from 'node:net'

const { listen } = Server.prototype

Server.prototype.listen = function (...given) {
  this.once('listening', () => console.log(`listening at http://127.0.0.1:${this.address().port}`))
  return listen.call(this, 0, '127.0.0.1', ...given.filter((argument) => typeof argument === 'function'))
}
