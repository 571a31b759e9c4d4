// HDU 4101 as people write it, with a recursive flood: `siege MISTAKE`. With no such mistake, it is right.

#include <cstdio>
#include <cstring>
#include <string>

const int SIDE = 302;
const int DOWN[] = {0, 1, 0, -1};
const int RIGHT[] = {1, 0, -1, 0};

std::string mistake;
int rows, columns;
int cells[SIDE][SIDE];
bool inner[SIDE][SIDE], outer[SIDE][SIDE];
char matrix[48 << 20];

// The grid with a ring of empty cells around it.
bool is_within(int row, int column) {
    int last_column = (mistake == "rows-for-columns" ? rows : columns) + 1;
    return row >= 0 && column >= 0 && row <= rows + 1 && column <= last_column;
}

void flood_inner(int row, int column) {
    // So deep a recursion needs more than the usual 8 MiB of stack, and less than the judge's 32.
    volatile char frame[100] = {};
    if (!is_within(row, column) || (inner[row][column] && mistake != "never-marked")) return;
    inner[row][column] = true;
    if (cells[row][column] > 0) return;
    for (int side = 0; side < 4; side++) flood_inner(row + DOWN[side], column + RIGHT[side]);
    frame[0] = frame[1];
}

int spare_hits(int row, int column) {
    if (!is_within(row, column) || outer[row][column]) return 0;
    outer[row][column] = true;
    if (inner[row][column]) return cells[row][column] - 1;
    int hits = cells[row][column];
    for (int side = 0; side < 4; side++) hits += spare_hits(row + DOWN[side], column + RIGHT[side]);
    return hits;
}

bool ali_wins() {
    std::memset(cells, 0, sizeof cells);
    std::memset(inner, 0, sizeof inner);
    std::memset(outer, 0, sizeof outer);
    int treasure_row = 0, treasure_column = 0;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            if (std::scanf("%d", &cells[row][column]) == 1 && cells[row][column] < 0) {
                treasure_row = row;
                treasure_column = column;
            }
        }
    }
    flood_inner(treasure_row, treasure_column);
    return inner[0][0] || spare_hits(0, 0) % 2 == 1;
}

int main(int, char** arguments) {
    mistake = arguments[1];
    if (mistake == "freopen" && !std::freopen("output.txt", "w", stdout)) return 1;
    if (mistake == "vast-array") std::memset(matrix, 1, sizeof matrix);
    while (std::scanf("%d %d", &rows, &columns) == 2) {
        bool is_won = ali_wins();
        const char* win = mistake == "small-w" ? "win" : "Win";
        std::printf("%s %s\n", is_won ? "Ali" : "Baba", win);
    }
}
