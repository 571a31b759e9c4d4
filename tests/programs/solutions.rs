//! Contest solutions as people write them: `solutions PROBLEM MISTAKE`. With no such mistake, each is right.

mod escape;
mod toll;

use std::collections::VecDeque;
use std::io::Read;
use std::str::SplitWhitespace;

/// For each vertex, counted from 1, where its edges lead.
type Neighbours = Vec<Vec<usize>>;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let mistake = args[2].as_str();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let input = &mut Input(text.split_whitespace());
    match args[1].as_str() {
        "sgu520" => fire(input, mistake),
        "lala" => race(input, mistake),
        "hdu4101" => siege(input, mistake),
        "uva11624" => escape::answer(input, mistake),
        "abc261ex" => toll::answer(input, mistake),
        target => farthest(input, target, mistake),
    }
}

struct Input<'a>(SplitWhitespace<'a>);

impl Input<'_> {
    /// The next number, or 0 at the end.
    fn number(&mut self) -> i64 {
        self.0.next().map_or(0, |word| word.parse().unwrap())
    }

    fn count(&mut self) -> usize {
        self.number() as usize
    }

    fn edges(&mut self, edges: usize, one_way: bool, neighbours: &mut Neighbours) {
        for _ in 0..edges {
            let from = self.count();
            let to = self.count();
            neighbours[from].push(to);
            if !one_way {
                neighbours[to].push(from);
            }
        }
    }
}

/// A breadth-first search from vertex 1.
struct Search {
    /// -1 for a vertex that is not reached.
    distances: Vec<i64>,
    parents: Vec<usize>,
}

impl Search {
    fn new(neighbours: &Neighbours, mistake: &str) -> Self {
        let mut distances = vec![-1; neighbours.len()];
        let mut parents = vec![0; neighbours.len()];
        let mut queue = VecDeque::from([1]);
        let pop = match mistake {
            "stack" => VecDeque::pop_back,
            _ => VecDeque::pop_front,
        };
        let mut dequeues = 0;
        distances[1] = 0;
        while let Some(vertex) = pop(&mut queue) {
            dequeues += 1;
            let next_distance = match mistake {
                "dequeues" => dequeues,
                _ => distances[vertex] + 1,
            };
            for &other in &neighbours[vertex] {
                if distances[other] < 0 {
                    distances[other] = next_distance;
                    parents[other] = vertex;
                    queue.push_back(other);
                }
            }
        }
        Self { distances, parents }
    }

    fn depth(&self) -> i64 {
        *self.distances.iter().max().unwrap()
    }
}

fn fire(input: &mut Input, mistake: &str) {
    let vertices = input.count();
    let edges = input.count();
    let room = match mistake {
        "short-array" => 1000,
        _ => vertices + 1,
    };
    let mut moves = vec![vec![]; room];
    input.edges(edges, mistake == "one-way", &mut moves);

    let search = Search::new(&moves, mistake);
    let days = &search.distances;
    for from in 1..=vertices {
        moves[from].retain(|&to| match mistake {
            "day-early" => days[to] > days[from] + 1,
            "search-tree" => search.parents[to] == from,
            _ => days[to] == days[from] + 1,
        });
    }
    let is_won = match mistake {
        "depth-parity" => search.depth() % 2 == 1,
        _ => wins(1, &moves, &mut vec![None; room], mistake != "no-memo"),
    };
    println!("{}", if is_won { "Vladimir" } else { "Nikolay" });
}

fn wins(vertex: usize, moves: &Neighbours, memo: &mut [Option<bool>], remembers: bool) -> bool {
    if let Some(is_won) = memo[vertex] {
        return is_won;
    }
    let is_lost = |&to: &usize| !wins(to, moves, memo, remembers);
    let is_won = moves[vertex].iter().any(is_lost);
    if remembers {
        memo[vertex] = Some(is_won);
    }
    is_won
}

fn race(input: &mut Input, mistake: &str) {
    let mut neighbours = Neighbours::new();
    while let vertices @ 1.. = input.count() {
        let edges = input.count();
        if mistake != "stale-lists" {
            neighbours.clear();
        }
        neighbours.resize(neighbours.len().max(vertices + 1), vec![]);
        input.edges(edges, mistake == "one-way", &mut neighbours);
        if mistake == "matrix" {
            neighbours = through_a_matrix(&neighbours);
        }
        println!("{}", Search::new(&neighbours, mistake).distances[vertices]);
    }
}

/// The same graph, at the cost of a byte for each pair of vertices.
fn through_a_matrix(neighbours: &Neighbours) -> Neighbours {
    let side = neighbours.len();
    let mut matrix = vec![false; side * side];
    for (from, list) in neighbours.iter().enumerate() {
        for to in list {
            matrix[from * side + to] = true;
        }
    }
    let list = |row: &[bool]| (0..side).filter(|&to| row[to]).collect();
    matrix.chunks(side).map(list).collect()
}

fn siege(input: &mut Input, mistake: &str) {
    while let rows @ 1.. = input.count() {
        let columns = input.count();
        let cells = (0..rows * columns).map(|_| input.number()).collect();
        let grid = Grid {
            rows,
            columns,
            cells,
        };
        let winner = if grid.ali_wins(mistake) {
            "Ali"
        } else {
            "Baba"
        };
        println!("{winner} Win");
    }
}

struct Grid {
    rows: usize,
    columns: usize,
    cells: Vec<i64>,
}

impl Grid {
    fn ali_wins(&self, mistake: &str) -> bool {
        let cells = &self.cells;
        let treasures = (0..cells.len()).filter(|&at| cells[at] < 0).collect();
        let inner = self.flood(treasures, |at| cells[at] <= 0);
        let border = self.border(mistake);
        if border.iter().any(|&at| inner[at] && cells[at] <= 0) {
            return true;
        }

        let outer = self.flood(border, |at| !inner[at]);
        let mut spare_hits = 0;
        for (at, &points) in cells.iter().enumerate() {
            let counts = match mistake {
                "sealed" => true,
                "square-outside" => outer[at] && at % self.columns <= self.rows,
                "untouched" => outer[at] || !inner[at],
                _ => outer[at],
            };
            if points > 0 && counts {
                let keeps_a_point = inner[at] && mistake != "full-wall";
                spare_hits += points - i64::from(keeps_a_point);
            }
        }
        spare_hits % 2 == 1
    }

    fn border(&self, mistake: &str) -> Vec<usize> {
        let mut last_row = self.rows - 1;
        let mut last_column = self.columns - 1;
        if mistake == "sides-mixed" {
            std::mem::swap(&mut last_row, &mut last_column);
        }
        let is_on_border = |at: &usize| {
            let row = at / self.columns;
            let column = at % self.columns;
            row == 0 || row == last_row || column == 0 || column == last_column
        };
        (0..self.cells.len()).filter(is_on_border).collect()
    }

    /// The cells that a flood from `stack` touches. It goes on only from those that it `passes`.
    fn flood(&self, mut stack: Vec<usize>, passes: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut seen = vec![false; self.cells.len()];
        while let Some(at) = stack.pop() {
            let is_new = !seen[at];
            seen[at] = true;
            if !is_new || !passes(at) {
                continue;
            }
            let row = at / self.columns;
            let column = at % self.columns;
            if column > 0 {
                stack.push(at - 1);
            }
            if column + 1 < self.columns {
                stack.push(at + 1);
            }
            if row > 0 {
                stack.push(at - self.columns);
            }
            if row + 1 < self.rows {
                stack.push(at + self.columns);
            }
        }
        seen
    }
}

/// The distance from vertex 1 to the farthest that it reaches.
fn farthest(input: &mut Input, target: &str, mistake: &str) {
    let vertices = input.count();
    let edges = match target {
        "tree" => vertices - 1,
        _ => input.count(),
    };
    let is_directed = matches!(target, "dag" | "digraph");
    let one_way = is_directed != (mistake == "direction");
    let mut neighbours = vec![vec![]; vertices + 1];
    input.edges(edges, one_way, &mut neighbours);
    println!("{}", Search::new(&neighbours, mistake).depth());
}
