# A store that starts empty has no list to judge, so the tools that create records fill it first.
spec: 2
export: [seedStore]

define:
  # The nth of the values that suit each field, but for those that hold the record's own text.
  variedFields(maker, nth):
    let: { marked: "=markedArguments(maker.tool, maker.arguments, tagPrefix).marks.map(mark, mark.field)" }
    value: >-
      =fieldTrials(maker.tool, tagPrefix).filter(trial, !(trial.field in marked))
        .mapBy(trial, trial.field, trial.values[nth % size(trial.values)])

routines:
  # Three records are plain, in case the tool refuses the varied ones.
  seedStore:
    steps:
      - for: { maker: =makers }
        steps:
          - for: { further: "=[{}, {}, {}] + range(5).map(nth, variedFields(maker, nth))" }
            independent: true
            steps: [{ use: makeRecord, with: { maker: =maker, further: =further } }]
