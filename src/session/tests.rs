use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::answer::{Given, Listing, PlayedOn, Settings};
use crate::board::SharedBoard;
use crate::games::GAMES;
use crate::{Graph, Grid, Solver};

fn session_of(game: &'static Listing) -> Session {
    let board: SharedBoard = match game.played_on {
        PlayedOn::Grid => Grid::new(3, 3, [1, 2, 1, 1, -1, 1, 1, 1, 1])
            .unwrap()
            .into(),
        PlayedOn::Graph(_) => {
            let ring = (0..7).map(|vertex| (vertex, (vertex + 1) % 7, 1));
            Graph::weighted_undirected(7, ring).unwrap().into()
        }
    };
    let mut settings = Settings::default();
    if let Some(exit) = game.setting("exit") {
        settings.give(exit, Given::Names(vec!["3".into()]));
    }
    Session::solve(&Rules { game, settings }, board, None, &Solver::new()).unwrap()
}

fn json_of(session: &Session) -> String {
    let request = Request {
        line: 20,
        each_move: true,
        table: true,
    };
    serde_json::to_string(&Json::from(session.report(request).unwrap())).unwrap()
}

#[test]
fn every_game_reads_its_own_moves_and_takes_them_back() {
    for game in GAMES {
        let mut session = session_of(game);
        session.verify().unwrap();
        let at_the_start = json_of(&session);
        let moves: Vec<_> = session.moves().unwrap().collect();
        assert_eq!(
            session.best().unwrap(),
            crate::value::best(moves.clone()),
            "{}",
            game.name
        );
        assert!(!moves.is_empty());
        for (choice, value) in moves {
            let typed = Typed::Text(choice.spell(session.board()));
            assert_eq!(session.read(&typed).unwrap(), choice);
            assert_eq!(session.play(choice).unwrap().value, value);
            assert_ne!(json_of(&session), at_the_start);
            session.undo_to(0).unwrap();
            assert_eq!(json_of(&session), at_the_start);
        }
    }
}

#[test]
fn a_board_is_solved_once_whatever_is_asked() {
    static SOLVED: AtomicUsize = AtomicUsize::new(0);
    static COUNTING: Listing = Listing {
        solve: |board, settings, solver| {
            SOLVED.fetch_add(1, Relaxed);
            (GAMES[0].solve)(board, settings, solver)
        },
        ..Listing::new("counting", "", GAMES[0].played_on, GAMES[0].solve)
    };
    let mut session = session_of(&COUNTING);
    let choice = session.best().unwrap().unwrap();
    session.play(choice).unwrap();
    session.verify().unwrap();
    json_of(&session);
    session.story(10).unwrap();
    session.undo_to(0).unwrap();
    assert_eq!(SOLVED.load(Relaxed), 1);
}
