// Connect Four as a textbook would solve it: a hash map, a list of predecessors for each position, and a queue.
// `textbook WIDTH HEIGHT` prints the numbers of positions, wins and losses.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>
#include <vector>

struct Position {
    uint64_t mover, discs;
    std::vector<uint32_t> before;
    uint16_t plies = 0;
    uint8_t undecided = 0;
    int8_t result = 0;  // 1 for a win, -1 for a loss
};

static bool has_four(uint64_t cells, int stride) {
    for (int step : {1, stride - 1, stride, stride + 1})
        if (cells & cells >> step & cells >> 2 * step & cells >> 3 * step) return true;
    return false;
}

int main(int, char** argv) {
    const int width = atoi(argv[1]), stride = atoi(argv[2]) + 1;
    std::vector<Position> all(1);
    std::unordered_map<uint64_t, uint32_t> index{{0, 0}};
    std::vector<uint32_t> queue;
    for (uint32_t at = 0; at < all.size(); at++) {
        const uint64_t discs = all[at].discs, other = discs ^ all[at].mover;
        if (has_four(other, stride)) all[at].result = -1, queue.push_back(at);
        for (int column = 0; column < width && !all[at].result; column++) {
            const uint64_t bottom = 1ull << column * stride, more = discs | (discs + bottom);
            if (more & bottom << (stride - 1)) continue;
            const auto found = index.try_emplace(other + more, all.size());
            if (found.second) all.push_back({other, more});
            all[found.first->second].before.push_back(at);
            all[at].undecided++;
        }
    }
    size_t wins = 0;
    for (size_t head = 0; head < queue.size(); head++) {
        const Position& known = all[queue[head]];
        wins += known.result > 0;
        for (uint32_t earlier : known.before) {
            Position& position = all[earlier];
            if (position.result || (known.result > 0 && --position.undecided)) continue;
            position.result = -known.result, position.plies = known.plies + 1, queue.push_back(earlier);
        }
    }
    printf("%zu %zu %zu\n", all.size(), wins, queue.size() - wins);
    fflush(stdout);
    _Exit(0);
}
