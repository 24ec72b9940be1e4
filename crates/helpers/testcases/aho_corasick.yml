# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      4
      b
      a
      c
      a
    out: |
      4
      0 0
      0 0
      0 0
      1 2 3 2
  - name: sample2
    in: |
      3
      b
      a
      ab
    out: |
      4
      0 0
      0 0
      2 1
      1 2 3
  - name: sample3
    in: |
      1
      abcabcaba
    out: |
      10
      0 0
      1 0
      2 0
      3 1
      4 2
      5 3
      6 4
      7 5
      8 1
      9
  - name: sample4
    in: |
      5
      aaa
      a
      aa
      aaaaa
      a
    out: |
      6
      0 0
      1 1
      2 2
      3 3
      4 4
      3 1 2 5 1
