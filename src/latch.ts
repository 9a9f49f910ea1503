interface Latch {
  opened: Promise<void>
  open(): void
}

/** A promise that its holder resolves. Node 20 lacks `Promise.withResolvers`. */
export function latch(): Latch {
  let open = () => {}
  const opened = new Promise<void>((resolve) => {
    open = resolve
  })
  return { opened, open }
}
