"""A solution to SGU 520 with a common mistake. docs/stress.md finds it."""

n, m = map(int, input().split())
near: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, input().split())
    near[a].append(b)
    near[b].append(a)

order, parent = [1], {1: 0}
for vertex in order:
    for other in near[vertex]:
        if other not in parent:
            parent[other] = vertex
            order.append(other)

wins = [False] * (n + 1)
for vertex in reversed(order):
    wins[parent[vertex]] |= not wins[vertex]
print("Vladimir" if wins[1] else "Nikolay")
