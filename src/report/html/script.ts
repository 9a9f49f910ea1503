/** Runs in the reader's browser: filters, the theme switch, and opening what is linked to or printed. */
export const script = `
const form = document.getElementById('filters')
const rows = [...document.querySelectorAll('[data-status]')].map((row) => [row, row.textContent.toLowerCase()])

function filter() {
  const chosen = new FormData(form)
  const statuses = chosen.getAll('status')
  const level = chosen.get('level')
  const words = chosen.get('words').toLowerCase().split(' ')
  for (const [row, text] of rows) {
    const wanted = statuses.includes(row.dataset.status) && (!level || level === row.dataset.level)
    row.hidden = !(wanted && words.every((word) => text.includes(word)))
  }
  document.getElementById('shown').textContent = rows.filter(([row]) => !row.hidden).length + ' of ' + rows.length
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1))
  if (target?.tagName !== 'DETAILS') return
  target.hidden = false
  target.open = true
  target.scrollIntoView()
}

const theme = document.getElementById('theme')
theme.addEventListener('click', () => {
  const root = document.documentElement.dataset
  const dark = root.theme ? root.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  root.theme = dark ? 'light' : 'dark'
})

let openedToPrint = []
addEventListener('beforeprint', () => {
  openedToPrint = [...document.querySelectorAll('.finding:not([open]), [data-status=untested]:not([open])')]
  for (const each of openedToPrint) each.open = true
})
addEventListener('afterprint', () => {
  for (const each of openedToPrint) each.open = false
})

addEventListener('click', (event) => reveal(event.target.closest('a')?.hash ?? ''))
form.addEventListener('input', filter)
form.addEventListener('submit', (event) => event.preventDefault())
form.hidden = theme.hidden = false
filter()
reveal(location.hash)
`
