# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      3
      1 2 3 4 5 6 7 8
      9 10 11 12 13 14 15 16
    out: |
      492 488 476 472 428 424 412 408
