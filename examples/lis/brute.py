"""Prints a longest increasing subsequence, by trying them all."""

input()
increasing: list[list[int]] = [[]]
for number in map(int, input().split()):
    increasing += [[*before, number] for before in increasing if not before or before[-1] < number]
longest = max(increasing, key=len)
print(len(longest))
print(*longest)
