# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      4 5
      1 2 3 4
      5 6 7 8 9
    out: |
      586 985 1534 2257 3178
  - name: sample2
    in: |
      1 1
      10000000
      10000000
    out: |
      10000000
