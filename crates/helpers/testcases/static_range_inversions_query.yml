# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      4 2
      4 1 4 0
      1 3
      0 4
    out: |
      0
      4
