//! Escape through the command: its marks and flags, and positions after any moves.

use std::io::Cursor;

use outplay::{Graph, Reader};
use serde_json::{Value, json};

use crate::cli::run;
use crate::escape::{Position, literal};
use crate::naive::Worth;

fn answer(flags: &str, board: &str) -> Value {
    run(&format!("solve escape --json --verify {flags}"), board)
        .json()
        .remove(0)
}

fn value(answer: &Value) -> Value {
    json!([answer["outcome"], answer["plies"]])
}

fn value_of(worth: Worth) -> Value {
    json!([worth.outcome().to_string(), worth.plies()])
}

#[test]
fn every_fire_mark_burns_and_each_flag_replaces_its_own_default() {
    let maze = "#######\n#F.J..E\n#.###M#\n#E.*..#\n#######\n";
    assert_eq!(value(&answer("", maze)), json!(["loss", 1]));
    assert_eq!(value(&answer("--fire F", maze)), json!(["win", 3]));
    assert_eq!(value(&answer("--fire * --exit E", maze)), json!(["win", 3]));
    assert_eq!(
        value(&answer("--fire r2c7 --exit E", maze)),
        json!(["win", 4])
    );
    assert_eq!(
        value(&answer("--fire E --exit r2c3", maze)),
        json!(["win", 1])
    );
    assert_eq!(
        value(&answer("--fire E --start E --exit J", "#J.E#\n")),
        json!(["loss", 0])
    );
    run("solve escape --fire Q", maze).fails(2, "no open cell holds \"Q\"");
    run("solve escape --exit r1c1", maze).fails(2, "r1c1 is a wall");
}

#[test]
fn every_open_cell_of_the_border_is_an_exit() {
    for maze in [
        "#.#\n#J#\n###\n",
        "###\n.J#\n###\n",
        "###\n#J.\n###\n",
        "###\n#J#\n#.#\n",
    ] {
        assert_eq!(answer("", maze)["steps"], 1, "{maze}");
    }
    for maze in ["#J#\n", "#\nJ\n#\n"] {
        assert_eq!(answer("--format maze", maze)["steps"], 0, "{maze}");
    }
}

#[test]
fn a_maze_of_marks_alone_is_told_how_to_be_read() {
    let maze = "FFFF\nFJFF\nFFFF\n";
    run("solve escape", maze).fails(2, "--format maze");
    assert_eq!(value(&answer("--format maze", maze)), json!(["loss", 0]));
}

#[test]
fn other_boards_need_their_exits_and_take_any_number() {
    let path: String = (0..30)
        .map(|vertex| format!("v{vertex} v{}\n", vertex + 1))
        .collect();
    run("solve escape", &path).fails(2, "--exit");
    let exits: String = (12..30)
        .rev()
        .map(|vertex| format!(" --exit v{vertex}"))
        .collect();
    assert_eq!(answer(&exits, &path)["steps"], 12);
    run(&format!("solve escape {exits} --exit w"), &path).fails(2, "no vertex \"w\"");
}

#[test]
fn an_unsafe_move_is_refused_and_a_stay_is_a_move() {
    let maze = "######\n#F.J..\n######\n";
    run("solve escape --move r2c3", maze).fails(2, "r2c3 is on fire at time 1");
    run("solve escape --move r2c6", maze).fails(2, "Legal moves: r2c4 | r2c5");
    run("solve escape --move r2c5 --move r2c6 --move r2c6", maze).fails(2, "the runner is out");
    let stayed = answer("--move r2c4", maze);
    assert_eq!(
        stayed["played"],
        json!([{"move": "r2c4", "outcome": "win", "plies": 3, "mistake": true}])
    );
    assert_eq!(stayed["steps"], 2);
}

/// Makes random legal moves, and compares the position after them with the literal rules.
fn wander(board: &str, flags: &str, random: &mut fastrand::Rng) {
    let reader = Reader::new().directed(flags.contains("--directed"));
    let mut graphs = reader.graphs_from(Cursor::new(board.to_owned())).unwrap();
    let graph: Graph = graphs.next().unwrap().unwrap();
    let [start, fire, exit, other_exit] = [(); 4].map(|()| random.u32(..graph.vertex_count()));
    let name = |vertex| graph.name(vertex);
    let mut flags = format!(
        "{flags} --each-move --start {} --fire {}",
        name(start),
        name(fire)
    );
    flags += &format!(" --exit {} --exit {}", name(exit), name(other_exit));

    let mut position = Position {
        runner: start,
        burning: [fire].into(),
    };
    let literal = literal(&graph, vec![position.clone()], &[exit, other_exit]);
    for _ in 0..random.usize(1..6) {
        if let Some((next, _)) = random.choice(literal.moves(&position)) {
            flags += &format!(" --move {}", name(next.runner));
            position = next;
        }
    }
    let answer = answer(&format!("{flags} --line 999"), board);
    let worth = literal.value(&position);
    assert_eq!(value(&answer), value_of(worth), "{flags}\n{board}");
    let line = literal
        .line(&position)
        .take(worth.plies().unwrap_or(0) as usize);
    assert_eq!(
        answer["line"],
        json!(Vec::from_iter(line.map(|after| name(after.runner))))
    );
    let moves = answer["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["move"], value(entry)]));
    let expected = literal.moves(&position).into_iter();
    assert!(
        moves.eq(expected.map(|(after, worth)| json!([name(after.runner), value_of(worth)]))),
        "{flags}\n{board}"
    );
}

#[test]
fn positions_after_any_moves_agree_with_the_literal_rules() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let mut maze = "#.........\n".to_string();
        for _ in 0..8 {
            maze.extend((0..10).map(|_| if random.f64() < 0.25 { '#' } else { '.' }));
            maze.push('\n');
        }
        wander(&maze, "", &mut random);

        let edges = crate::boards::random_edges(&mut random, 20, 32).into_iter();
        let list: String = edges.map(|(from, to)| format!("v{from} v{to}\n")).collect();
        wander(&list, "", &mut random);
        wander(&list, "--directed", &mut random);
    }
}
