# The samples are AtCoder's. The other answers are from `brute` in stress/abc240_g.rs.
---
type: Batch
timelimit: 3s
memorylimit: 32 MiB # our own target, far below the judge's
match: Lines

cases:
  - name: sample1
    in: |
      3 2 0 -1
    out: |
      3
  - name: sample2
    in: |
      1 0 0 0
    out: |
      0
  - name: sample3
    in: |
      314 15 92 65
    out: |
      106580952
  - name: wrong-parity
    in: |
      10 1 1 1
    out: |
      0
  - name: all-negative
    in: |
      11 -2 -3 -4
    out: |
      108570
  - name: out-of-reach
    in: |
      10000000 10000000 -10000000 10000000
    out: |
      0
  - name: straight-line
    in: |
      10000000 0 -10000000 0
    out: |
      1
  - name: no-spare-step
    in: |
      9999999 3333333 -3333333 3333333
    out: |
      738903437
  - name: largest
    in: |
      10000000 0 0 0
    out: |
      938469507
  - name: largest-off-centre
    in: |
      9999999 1234 -4321 77776
    out: |
      19739434
