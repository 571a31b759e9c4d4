"""Prints a longest increasing subsequence, with a common mistake. docs/stress.md finds it."""

from bisect import bisect_left

input()
tails: list[int] = []
for number in map(int, input().split()):
    place = bisect_left(tails, number)
    tails[place : place + 1] = [number]
print(len(tails))
print(*tails)
