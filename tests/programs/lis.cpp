// A longest increasing subsequence: `lis MISTAKE`. With no such mistake it is right, but not the example's answer.

#include <iostream>
#include <string>
#include <vector>

int main(int, char** arguments) {
    const std::string mistake = arguments[1];
    int count;
    std::cin >> count;
    std::vector<int> numbers(count), lengths(count, 1), before(count, -1);
    int best = 0;
    for (int last = 0; last < count; last++) {
        std::cin >> numbers[last];
        for (int other = 0; other < last; other++) {
            bool fits = numbers[other] < numbers[last] || (mistake == "equal" && numbers[other] == numbers[last]);
            if (fits && lengths[other] + 1 >= lengths[last]) {
                lengths[last] = lengths[other] + 1;
                before[last] = other;
            }
        }
        if (lengths[last] >= lengths[best]) best = last;
    }
    std::string chosen;
    for (int place = best; place >= 0; place = before[place]) chosen = std::to_string(numbers[place]) + " " + chosen;
    std::cout << lengths[best] << "\n" << chosen << "\n";
}
