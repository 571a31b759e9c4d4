import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Scanner;

/** A right solution to SGU 520. */
public class Fire {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int vertices = input.nextInt();
        List<List<Integer>> near = new ArrayList<>();
        while (near.size() <= vertices) {
            near.add(new ArrayList<>());
        }
        for (int edges = input.nextInt(); edges > 0; edges--) {
            int one = input.nextInt();
            int other = input.nextInt();
            near.get(one).add(other);
            near.get(other).add(one);
        }

        int[] days = new int[vertices + 1];
        days[1] = 1;
        Queue<Integer> queue = new ArrayDeque<>(List.of(1));
        while (!queue.isEmpty()) {
            int vertex = queue.remove();
            for (int other : near.get(vertex)) {
                if (days[other] == 0) {
                    days[other] = days[vertex] + 1;
                    queue.add(other);
                }
            }
        }
        System.out.println(wins(1, near, days, new Boolean[vertices + 1]) ? "Vladimir" : "Nikolay");
    }

    static boolean wins(int vertex, List<List<Integer>> near, int[] days, Boolean[] memo) {
        if (memo[vertex] == null) {
            memo[vertex] = false;
            for (int other : near.get(vertex)) {
                memo[vertex] |= days[other] == days[vertex] + 1 && !wins(other, near, days, memo);
            }
        }
        return memo[vertex];
    }
}
