//! A maze is drawn as a maze: in pictures, on pages and in the terminal.

use crate::cli::run;
use crate::explain::{explain, says, words};

const GAMES: [&str; 6] = ["fire", "race", "token", "cops", "escape", "geography"];
const MAP: &str = "too large to draw whole";

/// A maze without walls, with `A` in its first cell and `B` in its last.
fn hall(rows: usize, columns: usize) -> String {
    let mut text = (".".repeat(columns) + "\n").repeat(rows);
    text.replace_range(..1, "A");
    text.replace_range(text.len() - 2.., "B\n");
    text
}

/// Each straight line of the path whose attributes start so: its start's x and y, and its end's.
fn segments(picture: &str, attributes: &str) -> Vec<Vec<f64>> {
    let (before, _) = picture.split_once(&format!("\" {attributes}")).unwrap();
    let (_, data) = before.rsplit_once("d=\"M").unwrap();
    let numbers = |segment: &str| {
        segment
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect()
    };
    data.split('M').map(numbers).collect()
}

const FIRST_PLAYER: &str = r#"stroke="currentColor""#;
const SECOND_PLAYER: &str = r##"stroke="#c2478f""##;

#[test]
fn every_game_has_walls_and_rulers() {
    for game in GAMES {
        let rulers = "1 2 3 4 5 6 1 2 3 4 5 6 7 8 9";
        says(&format!("{game} boards/garden.txt"), "", &[rulers, "wall"]);
    }
}

#[test]
fn a_maze_is_told_in_cells() {
    for game in GAMES {
        let page = explain(&format!("{game} boards/garden.txt"), "html", "");
        let has_vertices = page.contains("vertex") || page.contains("vertices");
        assert!(!has_vertices, "{game}");
    }
    says("fire boards/garden.txt", "", &["from cell r2c2"]);
    run("solve cops boards/garden.txt --move r2c2", "").fails(2, "a move here is 2 cells");
}

#[test]
fn the_route_goes_through_the_cells_of_the_line() {
    let picture = explain("race", "svg", "####\n#A.#\n##B#\n");
    let route = segments(&picture, FIRST_PLAYER);
    assert_eq!(route, [[57.0, 57.0, 95.0, 57.0], [95.0, 57.0, 95.0, 95.0]]);
}

#[test]
fn players_who_share_an_edge_have_a_lane_each() {
    let picture = explain("token", "svg", "####\n#A.#\n####\n");
    assert_eq!(segments(&picture, FIRST_PLAYER), [[57.0, 61.5, 95.0, 61.5]]);
    assert_eq!(
        segments(&picture, SECOND_PLAYER),
        [[95.0, 52.5, 57.0, 52.5]]
    );
}

#[test]
fn a_mistake_has_its_number() {
    let args = "race boards/garden.txt --move r2c3 --move r2c2";
    says(args, "", &["2?", "mistake, numbered by ply"]);
    assert!(!words(&explain(args, "svg", "")).contains("1?"));
}

#[test]
fn a_cell_shows_when_it_burns_and_when_the_runner_can_be_there() {
    let corridor = "#######\n#F..J..\n#######\n";
    let at_the_start = "0 1 2 3 4 5 1 0 1 2";
    says(
        "escape",
        corridor,
        &[at_the_start, "After 2 plies", "exit", "on fire"],
    );
}

#[test]
fn any_shape_is_drawn() {
    for game in GAMES {
        let goal = if game == "race" { "--goal A" } else { "" };
        says(&format!("{game} --format maze {goal}"), "A\n", &["wall"]);
        for maze in [hall(1, 350), hall(350, 1), hall(2, 42)] {
            says(&format!("{game} --format maze --line 4"), &maze, &[MAP]);
        }
    }
}

#[test]
fn a_long_route_is_drawn_to_its_end_unless_less_is_asked_for() {
    let maze = hall(3, 500);
    let whole = words(&explain("race --format maze", "svg", &maze));
    assert!(
        whole.contains("After 501 plies") && whole.contains("498 499 500"),
        "{whole}"
    );
    assert!(!whole.contains("Play goes on"));
    says(
        "race --format maze --line 7",
        &maze,
        &["After 7 plies", "Play goes on after the 7 plies"],
    );

    let page = explain("race --format maze", "html", &maze);
    assert_eq!(page.matches("<section").count(), 101);
    assert!(page.contains("for 501 plies in all"));
    assert_eq!(page.matches("<image").count(), 1);
}

#[test]
fn a_long_draw_ends_where_it_repeats() {
    says(
        "token --format maze --start B",
        &hall(1, 300),
        &["repeats for ever"],
    );
}

#[test]
fn a_large_maze_makes_a_modest_file() {
    const SIDE: usize = 1000;
    let mut random = fastrand::Rng::with_seed(17);
    let mut cell = |row: usize, column: usize| match (row, column) {
        (500, 500) => 'J',
        (500, _) => '.',
        (300, 300) => 'F',
        _ if random.u8(..4) == 0 => '#',
        _ => '.',
    };
    let mut maze = String::new();
    for row in 0..SIDE {
        maze.extend((0..SIDE).map(|column| cell(row, column)));
        maze.push('\n');
    }
    let picture = explain("escape", "svg", &maze);
    assert!(words(&picture).contains("After 499 plies"));
    assert!(picture.len() < 400_000, "{}", picture.len());
}

/// What `play` prints for these moves.
fn played(game: &str, maze: &str, moves: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.txt");
    std::fs::write(&path, maze).unwrap();
    let mut command = crate::cli::command(&format!("play {game} --format maze"));
    let done = crate::cli::run_command(command.arg(path), moves);
    done.succeeds();
    done.out
}

#[test]
fn the_terminal_shows_walls_times_and_the_route_so_far() {
    let said = played("escape", "#######\n#F..J..\n#######\n", "r2c6\n");
    let row = "2 │███  *  *  2 →3 R4 $5\n";
    assert!(said.contains(row), "{said}");
    assert!(said.contains("R runner on r2c6; $ exit on r2c7"), "{said}");
}

#[test]
fn the_terminal_tells_the_players_apart_and_gives_no_value_away() {
    let said = run("play geography boards/garden.txt", "r2c3\n").out;
    assert!(said.contains("2 │██ →"), "{said}");
    assert!(said.contains("⇒ move of the second player"), "{said}");
    let said = run("play race boards/garden.txt", "r2c3\nr2c2\n").out;
    assert!(said.contains("2 │███  L ←?  .███  .  .  .███\n"), "{said}");
}

#[test]
fn the_terminal_shows_a_window_that_fits_a_screen() {
    let said = played("fire --start r15c10000", &hall(30, 10_001), "");
    assert!(said.contains("a part of 30 × 10001 cells"), "{said}");
    let rows = said.lines().filter(|line| line.contains('│'));
    assert_eq!(rows.clone().count(), 1 + 21);
    assert!(rows.clone().all(|row| row.chars().count() <= 80), "{said}");
    assert!(rows.clone().any(|row| row.contains("R*")), "{said}");
}
