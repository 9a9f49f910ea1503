const unitMs = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }

export const durationForm = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/
export const durationAdvice = 'Expected a duration with a unit, such as 90s, 5m, 12h or 30d.'

/** In ms, or NaN. A bare number is refused: it could mean any unit. */
export function parseDuration(text: string): number {
  const [, amount, unit] = durationForm.exec(text) ?? []
  return Number(amount) * unitMs[unit as keyof typeof unitMs]
}
