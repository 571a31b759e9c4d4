//! UVa 11624, by one search for the fires and one for the runner.

use std::collections::VecDeque;

use crate::Input;

const NEVER: u32 = u32::MAX;

pub fn answer(input: &mut Input, mistake: &str) {
    let mut fires = Vec::new();
    for _ in 0..input.count() {
        let rows = input.count();
        let columns = input.count();
        let maze = Maze {
            rows,
            columns,
            cells: input.0.by_ref().take(rows).flat_map(str::bytes).collect(),
        };
        if mistake != "stale-fires" {
            fires.clear();
        }
        fires.retain(|&at| at < maze.cells.len());
        fires.extend(maze.holders(b'F'));
        match maze.minutes(&maze.burn(&fires, mistake), mistake) {
            Some(minutes) => println!("{minutes}"),
            None => println!("IMPOSSIBLE"),
        }
    }
}

struct Maze {
    rows: usize,
    columns: usize,
    cells: Vec<u8>,
}

impl Maze {
    /// When each cell catches fire.
    fn burn(&self, fires: &[usize], mistake: &str) -> Vec<u32> {
        let spread = |fires: &[usize]| self.search(fires, |_, _| true);
        match mistake {
            "first-fire" => spread(&fires[..fires.len().min(1)]),
            "two-fires" => spread(&fires[..fires.len().min(2)]),
            "needs-a-fire" if fires.is_empty() => vec![0; self.cells.len()],
            "unreached-burn" if !fires.is_empty() => {
                let zero_for_never = |time| if time == NEVER { 0 } else { time };
                spread(fires).into_iter().map(zero_for_never).collect()
            }
            "search-per-fire" => {
                let mut earliest = vec![NEVER; self.cells.len()];
                for &fire in fires {
                    let times = self.search(&[fire], |at, time| time < earliest[at]);
                    for (earliest, time) in earliest.iter_mut().zip(times) {
                        *earliest = time.min(*earliest);
                    }
                }
                earliest
            }
            _ => spread(fires),
        }
    }

    fn minutes(&self, burns: &[u32], mistake: &str) -> Option<u32> {
        let is_safe = |at: usize, time: u32| match mistake {
            "together" => time <= burns[at],
            "fire-early" => time + 1 < burns[at],
            _ => time < burns[at],
        };
        let times = self.search(&self.holders(b'J'), is_safe);
        let mut exits = Vec::from_iter((0..times.len()).filter(|&at| self.is_exit(at, mistake)));
        if mistake == "must-move" {
            exits.retain(|&at| times[at] > 0);
        }
        let steps = exits.iter().map(|&at| times[at]).min();
        let steps = steps.filter(|&steps| steps != NEVER)?;
        Some(match mistake {
            "no-last-step" => steps,
            _ => steps + 1,
        })
    }

    fn is_exit(&self, at: usize, mistake: &str) -> bool {
        let mut last_row = self.rows - 1;
        let mut last_column = self.columns - 1;
        if mistake == "sides-mixed" {
            std::mem::swap(&mut last_row, &mut last_column);
        }
        let row = at / self.columns;
        let column = at % self.columns;
        row == 0 || row == last_row || column == 0 || column == last_column
    }

    fn holders(&self, mark: u8) -> Vec<usize> {
        let holds = |&at: &usize| self.cells[at] == mark;
        (0..self.cells.len()).filter(holds).collect()
    }

    /// The steps from the nearest of `starts` to each cell, through those that it `may_enter` at that time.
    fn search(&self, starts: &[usize], may_enter: impl Fn(usize, u32) -> bool) -> Vec<u32> {
        let mut times = vec![NEVER; self.cells.len()];
        for &start in starts {
            times[start] = 0;
        }
        let mut queue = VecDeque::from_iter(starts.iter().copied());
        while let Some(at) = queue.pop_front() {
            let row = at / self.columns;
            let column = at % self.columns;
            let sides = [
                (row > 0).then(|| at - self.columns),
                (column > 0).then(|| at - 1),
                (column + 1 < self.columns).then(|| at + 1),
                (row + 1 < self.rows).then(|| at + self.columns),
            ];
            let time = times[at] + 1;
            for next in sides.into_iter().flatten() {
                if self.cells[next] != b'#' && times[next] == NEVER && may_enter(next, time) {
                    times[next] = time;
                    queue.push_back(next);
                }
            }
        }
        times
    }
}
