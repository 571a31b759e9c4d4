// A plain accepted-style solution to "Baby game of lala": scanf, linked adjacency lists and a queue.
#include <cstdio>

static int head[10001], link[200001], target[200001], distance[10001], queue[10001];

int main() {
    int n, m;
    while (scanf("%d %d", &n, &m) == 2 && n) {
        for (int v = 1; v <= n; v++) head[v] = 0, distance[v] = -1;
        for (int arcs = 0, a, b; m-- && scanf("%d %d", &a, &b) == 2;) {
            target[++arcs] = b, link[arcs] = head[a], head[a] = arcs;
            target[++arcs] = a, link[arcs] = head[b], head[b] = arcs;
        }
        int front = 0, back = 0;
        distance[queue[back++] = 1] = 0;
        while (front < back && distance[n] < 0) {
            int v = queue[front++];
            for (int arc = head[v]; arc; arc = link[arc])
                if (distance[target[arc]] < 0) distance[queue[back++] = target[arc]] = distance[v] + 1;
        }
        printf("%d\n", distance[n]);
    }
}
