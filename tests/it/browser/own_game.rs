//! The page on which a user's own game is played.

use outplay::Show;

use super::{Browser, the_page_fits_a_phone, the_page_follows_a_dark_scheme};
use crate::study::{Bonus, Coins, Doubling, HOSTILE_STICKS, STICKS};

fn open<G: Show>(browser: &mut Browser, name: &str, game: G, start: G::State) {
    let solution = outplay::solve(game, [start.clone()]).unwrap();
    browser.open(name, &solution.html(&start).unwrap());
}

/// Presses the button of the move with this number, from 1.
fn choose(browser: &mut Browser, number: usize) {
    browser.evaluate(&format!(
        "document.querySelector('#moves > :nth-child({number})').click()"
    ));
}

fn a_friend_errs_takes_it_back_and_wins(browser: &mut Browser) {
    open(browser, "sticks.html", STICKS, 4);
    assert_eq!(
        browser.evaluate("document.querySelector('main').innerText.includes('plies')"),
        false
    );
    choose(browser, 2);
    browser.shows("The second player wins.");
    browser.shows("take two turned a win in 3 plies into a loss in 2 plies");

    browser.click("undo");
    browser.click("hint");
    browser.shows("Hint: take one is a win in 3 plies.");
    browser.click("values");
    browser.shows("loss in 2 plies");
    browser.click("moves");
    browser.shows("2 left");
    choose(browser, 2);
    browser.shows("You win.");

    browser.click("restart");
    browser.evaluate("side.value = 1; side.onchange()");
    browser.shows("The first player: take one.");
}

fn points_add_up(browser: &mut Browser) {
    open(browser, "coins.html", Coins, 0);
    choose(browser, 1);
    browser.shows("You: 3 · The second player: 14");
    choose(browser, 1);
    browser.shows("The second player wins by 9.");
    browser.shows("one turned a loss by 7 into a loss by 9.");
    browser.click("undo");
    browser.click("hint");
    browser.shows("Hint: one is a loss by 9.");

    open(browser, "bonus.html", Bonus(5), false);
    choose(browser, 1);
    browser.shows("At the end, the second player gains 5. The second player wins by 3.");
}

fn a_puzzle_has_one_player(browser: &mut Browser) {
    open(browser, "doubling.html", Doubling, 2);
    choose(browser, 2);
    choose(browser, 2);
    browser.shows("A dead end.");
    browser.click("restart");
    choose(browser, 1);
    choose(browser, 2);
    browser.shows("Solved.");
}

fn play_leaves_the_page_of_a_large_game(browser: &mut Browser) {
    /// Every way to play is a new position, and after six moves there is only one.
    struct Tree;

    impl outplay::Game for Tree {
        type State = (u8, u32);

        fn moves(&self, &(depth, path): &(u8, u32), moves: &mut outplay::Moves<(u8, u32)>) {
            for branch in (0..32).filter(|_| depth < 6) {
                moves.again((depth + 1, path << 5 | branch));
            }
        }

        fn canonical(&self, (depth, _): (u8, u32)) -> (u8, u32) {
            (depth, 0)
        }
    }

    impl Show for Tree {
        fn show(&self, state: &(u8, u32)) -> String {
            format!("{state:?}")
        }
    }

    open(browser, "tree.html", Tree, (0, 0));
    (0..3).for_each(|_| choose(browser, 32));
    browser.shows("Play has left the positions that this page holds. The last move is a loss in 4 plies for you.");
    browser.click("undo");
    browser.shows("Your move.");
}

fn words_stay_text(browser: &mut Browser) {
    open(browser, "hostile.html", HOSTILE_STICKS, 4);
    choose(browser, 1);
    browser.shows("</script></title><img src=x onerror=alert(1)>]]>&amp;");
    browser.shows("<b>two</b>");
    assert_eq!(
        browser.evaluate("document.querySelectorAll('img, b').length"),
        0
    );
}

/// One test, since a browser is slow to start.
#[test]
fn a_game_is_played_by_clicking() {
    let Some(mut browser) = Browser::start() else {
        return crate::skip("the test of a game's page", "Chromium");
    };
    a_friend_errs_takes_it_back_and_wins(&mut browser);
    points_add_up(&mut browser);
    a_puzzle_has_one_player(&mut browser);
    play_leaves_the_page_of_a_large_game(&mut browser);
    words_stay_text(&mut browser);
    the_page_follows_a_dark_scheme(&mut browser);
    the_page_fits_a_phone(&mut browser);
    browser.assert_quiet(6);
}
