# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      abcbcba
    out: |
      1 0 1 0 3 0 7 0 3 0 1 0 1
  - name: sample2
    in: |
      mississippi
    out: |
      1 0 1 0 1 4 1 0 7 0 1 4 1 0 1 0 1 4 1 0 1
  - name: sample3
    in: |
      ababacaca
    out: |
      1 0 3 0 5 0 3 0 1 0 3 0 5 0 3 0 1
  - name: sample4
    in: |
      aaaaa
    out: |
      1 2 3 4 5 4 3 2 1
