// A plain accepted-style solution to HDU 4101: scanf and two floods, on a grid framed by empty cells.
#include <cstdio>
#include <cstring>

constexpr int SIDE = 302;
static int cell[SIDE * SIDE], queue[SIDE * SIDE];
static bool inner[SIDE * SIDE], outer[SIDE * SIDE];

int main() {
    int n, m;
    while (scanf("%d %d", &n, &m) == 2) {
        memset(cell, 0, sizeof cell), memset(inner, 0, sizeof inner), memset(outer, 0, sizeof outer);
        int treasure = 0, hits = 0;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++)
                if (scanf("%d", &cell[r * SIDE + c]) == 1 && cell[r * SIDE + c] < 0) treasure = r * SIDE + c;
        auto flood = [&](int from, bool* seen, auto passes) {
            int front = 0, back = 0;
            seen[queue[back++] = from] = true;
            while (front < back) {
                int at = queue[front++], r = at / SIDE, c = at % SIDE;
                const int sides[] = {r ? at - SIDE : at, r <= n ? at + SIDE : at, c ? at - 1 : at, c <= m ? at + 1 : at};
                for (int next : sides)
                    if (!seen[next] && (seen[next] = true, passes(next))) queue[back++] = next;
            }
        };
        flood(treasure, inner, [&](int at) { return cell[at] == 0; });
        if (!inner[0]) flood(0, outer, [&](int at) { return hits += cell[at] - inner[at], !inner[at]; });
        puts(inner[0] || hits % 2 ? "Ali Win" : "Baba Win");
    }
}
