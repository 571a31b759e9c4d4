//! `gen`, for one input.

use serde_json::Value;

use crate::cli::run;

/// What the judge answers to the input that `gen` prints.
fn judge_generated(problem: &str, args: &str) -> String {
    let input = run(&format!("gen {problem} {args}"), "").out;
    let judged = run(&format!("judge {problem}"), input);
    judged.succeeds();
    judged.out.trim().into()
}

#[test]
fn generated_inputs_have_answers_of_both_kinds() {
    const SEEDS: usize = 30;
    for (problem, shape, word) in [
        ("uva11624", "corridors", "IMPOSSIBLE"),
        ("abc261ex", "tangle", "INFINITY"),
    ] {
        let answer = |seed| judge_generated(problem, &format!("--shape {shape} --seed {seed}"));
        let words = (0..SEEDS).filter(|&seed| answer(seed) == word).count();
        assert!(
            (SEEDS / 10..=SEEDS * 2 / 3).contains(&words),
            "{word}: {words}"
        );
    }
}

#[test]
fn a_spiral_is_one_corridor_through_half_of_a_maze() {
    let minutes = judge_generated("uva11624", "--shape spiral --size 400");
    assert!(minutes.parse::<u32>().unwrap() > 79_000, "{minutes}");
}

#[test]
fn a_cycle_with_a_way_out_costs_twice_as_much_as_any_path() {
    let cost = judge_generated("abc261ex", "--shape cycle --size 1000");
    assert!(cost.parse::<u64>().unwrap() > 1_950_000_000_000, "{cost}");
}

/// What `solve` says of the board that `gen` prints.
fn solve_generated(game: &str, args: &str) -> Value {
    let input = run(&format!("gen {args}"), "").out;
    let solved = run(&format!("solve {game} --json --format contest"), input);
    solved.json().remove(0)
}

#[test]
fn generated_boards_have_their_size_and_shape() {
    let path = solve_generated("race", "lala --shape path --size 20000");
    assert_eq!(path["steps"], 19_999);
    let diamonds = solve_generated("race", "lala --shape diamonds --size 31");
    assert_eq!(diamonds["steps"], 20);
    let dense = solve_generated("race", "lala --shape dense --size 9999");
    assert_eq!(dense["board"]["edges"], 99_999);
    let spiral = solve_generated("siege", "hdu4101 --shape spiral --size 31");
    assert_eq!(spiral["board"]["rows"], 31);
}

#[test]
fn the_seed_changes_the_board() {
    let first = run("gen dag --seed 1", "");
    let second = run("gen dag --seed 2", "");
    assert_ne!(first.out, second.out);
}

#[test]
fn a_foreign_shape_and_a_vast_size_are_refused() {
    run("gen tree --shape spiral", "").fails(2, "only path, star");
    run("gen hdu4101 --size 100000000", "").fails(3, "memory budget");
}

#[test]
fn a_shape_has_fewer_vertices_where_the_edges_run_out() {
    for (shape, vertices, least_edges) in [
        ("diamonds", 751, 1000),
        ("lattice", 500, 950),
        ("layers", 500, 600),
        ("dense", 100, 1000),
        ("cycle", 1000, 1000),
    ] {
        let args = format!("sgu520 --size 1000 --shape {shape}");
        let board = &solve_generated("fire", &args)["board"];
        assert_eq!(board["vertices"], vertices, "{shape}");
        let edges = board["edges"].as_u64().unwrap();
        assert!((least_edges..=1000).contains(&edges), "{shape}: {edges}");
        let note = run(&format!("gen {args}"), "").err;
        assert_eq!(
            note.contains(&format!("{vertices} vertices")),
            vertices < 1000,
            "{note}"
        );
    }
}

#[test]
fn past_the_judges_size_a_shape_has_all_its_vertices_and_edges() {
    let board = &solve_generated("fire", "sgu520 --size 3001 --shape diamonds")["board"];
    assert_eq!(board["vertices"], 3001);
    assert_eq!(board["edges"], 4000);
}

/// The numbers on each line of what `gen` prints.
fn generated_rows(args: &str) -> Vec<Vec<i64>> {
    let done = run(&format!("gen {args}"), "");
    done.succeeds();
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    done.out.lines().map(numbers).collect()
}

#[test]
fn arrays_have_their_shape_and_bounds() {
    let array = |flags: &str| {
        let rows = generated_rows(&format!("array --size 200 {flags}"));
        assert_eq!(rows[0], [200]);
        assert_eq!(rows[1].len(), 200);
        rows[1].clone()
    };
    assert!(!array("").is_sorted());
    assert!(
        array("")
            .iter()
            .all(|number| (1..=1_000_000_000).contains(number))
    );
    assert!(array("--shape ascending").is_sorted());
    assert!(array("--shape descending").iter().rev().is_sorted());
    assert!(
        array("--shape equal")
            .windows(2)
            .all(|pair| pair[0] == pair[1])
    );
    let turns = |three: &[i64]| (three[0] < three[1]) != (three[1] < three[2]);
    assert!(array("--shape zigzag").windows(3).all(turns));

    let mut signed = array("--shape ascending --weights -2..1");
    signed.dedup();
    assert_eq!(signed, [-2, -1, 0, 1]);
}

#[test]
fn weights_start_at_1_and_a_count_of_cases_comes_first() {
    let rows = generated_rows("tree --size 100 --weights 3 --cases");
    assert_eq!(rows[..2], [[1], [100]]);
    let mut weights: Vec<i64> = rows[2..].iter().map(|edge| edge[2]).collect();
    weights.sort_unstable();
    weights.dedup();
    assert_eq!(weights, [1, 2, 3]);
}

#[test]
fn a_maze_has_its_marks_and_is_a_board() {
    for (flags, marks) in [("", "AB"), ("--marks ST", "ST"), ("--marks=", "")] {
        let maze = run(&format!("gen maze --size 9 {flags}"), "").out;
        assert!(maze.starts_with("9 9\n"), "{maze}");
        let mut found: Vec<char> = maze.chars().filter(char::is_ascii_alphabetic).collect();
        found.sort_unstable();
        assert_eq!(String::from_iter(found), marks);
    }
    let open = run("gen maze --shape open", "").out;
    assert_eq!(run("solve race --json", open).json()[0]["outcome"], "win");
}

#[test]
fn a_flag_that_means_nothing_for_its_target_is_refused() {
    for (args, message) in [
        ("gen sgu520 --weights 5", "its statement fixes its input"),
        ("gen lala --cases", "lala takes no --cases"),
        ("gen maze --weights 5", "for graphs and arrays"),
        ("gen tree --marks AB", "for mazes"),
        ("gen maze --marks AA", "distinct"),
        ("gen array --weights 5..1", "MAX is below MIN"),
        ("gen graph --weights 1e9", "whole numbers"),
        ("gen tree --reference cat", "--pack"),
        (
            "stress --gen true --cases --reference cat -- cat",
            "cannot be used with",
        ),
        (
            "stress array --size 1 --reference cat -- cat",
            "from 2 to 1000000",
        ),
    ] {
        run(args, "").fails(2, message);
    }
    run("stress maze --size 1000000 --reference cat -- cat", "").fails(3, "memory budget");
}
