# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      6
      0 6
      0 7
      2 5
      1 7
      1 10
      2 7
    out: |
      2
      1
