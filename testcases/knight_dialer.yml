# The samples are LeetCode's. The other answers are from `brute` in stress/knight_dialer.rs.
---
type: Batch
timelimit: 1s
match: Lines

cases:
  - name: sample1
    in: |
      1
    out: |
      10
  - name: sample2
    in: |
      2
    out: |
      20
  - name: sample3
    in: |
      3131
    out: |
      136006598
  - name: first-odd
    in: |
      3
    out: |
      46
  - name: largest-odd
    in: |
      4999
    out: |
      659158877
  - name: largest
    in: |
      5000
    out: |
      406880451
