// Geography by LEMON's maximum matching: `lemon_matching FILE START`, on rows of two vertices from 0.
// The first player wins unless the start is "even" in the Gallai-Edmonds decomposition. Only the matching is timed.
#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

using Graph = lemon::SmartGraph;
using Matching = lemon::MaxMatching<Graph>;

int main(int argc, char** argv) {
    FILE* file = argc == 3 ? fopen(argv[1], "r") : nullptr;
    if (!file) {
        fputs("usage: lemon_matching FILE START\n", stderr);
        return 2;
    }
    Graph graph;
    for (int a, b; fscanf(file, "%d %d", &a, &b) == 2;) {
        while (graph.maxNodeId() < std::max(a, b)) graph.addNode();
        if (a != b) graph.addEdge(graph.nodeFromId(a), graph.nodeFromId(b));
    }

    auto began = std::chrono::steady_clock::now();
    Matching matching(graph);
    matching.run();
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;

    bool can_be_missed = matching.status(graph.nodeFromId(atoi(argv[2]))) == Matching::EVEN;
    puts(can_be_missed ? "loss" : "win");
    fprintf(stderr, "seconds %f\n", seconds.count());
}
