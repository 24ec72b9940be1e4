# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      6
      1 2 3 4 5 6
      6 5 4 3 2 1
    out: |
      284 90 39 12 10 6
