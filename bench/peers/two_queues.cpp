// The usual solution of a burning maze: one queue for the fire, and then one for the runner.
// It reads bare rows, and prints the steps to the border or -1.
#include <climits>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

int main() {
    std::string cells;
    char buffer[1 << 16];
    while (size_t got = fread(buffer, 1, sizeof buffer, stdin)) cells.append(buffer, got);
    const int stride = cells.find('\n') + 1, size = cells.size();
    const int sides[] = {-stride, -1, 1, stride};
    auto is_open = [&](int cell) { return 0 <= cell && cell < size && cells[cell] != '#' && cells[cell] != '\n'; };

    std::vector<int> burns(size, INT_MAX), steps(size, -1);
    std::queue<int> fire, runner;
    for (int cell = 0; cell < size; cell++) {
        if (cells[cell] == 'F') burns[cell] = 0, fire.push(cell);
        if (cells[cell] == 'J') steps[cell] = 0, runner.push(cell);
    }
    for (; !fire.empty(); fire.pop()) {
        for (int side : sides) {
            int next = fire.front() + side;
            if (is_open(next) && burns[next] == INT_MAX) burns[next] = burns[fire.front()] + 1, fire.push(next);
        }
    }
    for (; !runner.empty(); runner.pop()) {
        int cell = runner.front(), column = cell % stride;
        if (cell < stride || cell >= size - stride || column == 0 || column == stride - 2) {
            printf("%d\n", steps[cell]);
            return 0;
        }
        for (int side : sides) {
            int next = cell + side;
            if (is_open(next) && steps[next] < 0 && steps[cell] + 1 < burns[next]) {
                steps[next] = steps[cell] + 1, runner.push(next);
            }
        }
    }
    puts("-1");
}
