use crate::cli::run;

#[test]
fn samples_and_silent_corners() {
    for (problem, input, output) in [
        ("sgu520", "4 3\n1 2\n1 3\n2 4\n", "Vladimir\n"),
        ("sgu520", "4 4\n1 2\n1 3\n2 4\n3 4\n", "Nikolay\n"),
        ("sgu520", "4 5\n1 2\n1 3\n2 4\n3 4\n2 3\n", "Nikolay\n"),
        ("sgu520", "1 0", "Nikolay\n"),
        ("lala", "5 6\n1 2\n2 3\n1 3\n3 4\n3 5\n4 5\n0 0\n", "2\n"),
        ("lala", "1 0\n3 0\n2 1\n2 1", "0\n-1\n1\n"),
        ("lala", "3\r2\x0b+1\t02 2\r\n\r\n3 0 0 ignored", "2\n"),
        ("lala", "", ""),
        ("hdu4101", "3 3\n1 1 1\n1 -1 1\n1 1 1\n", "Baba Win\n"),
        (
            "hdu4101",
            "1 1 -1 3 3 1 1 1 1 -1 1 1 1 1000",
            "Ali Win\nAli Win\n",
        ),
    ] {
        let done = run(&format!("judge {problem}"), input);
        assert_eq!(
            (done.status, &done.out[..]),
            (0, output),
            "{input:?}: {}",
            done.err
        );
    }
}

#[test]
fn faults_name_their_line_and_keep_earlier_answers() {
    for (problem, input, output, message) in [
        (
            "sgu520",
            "3 2\n1 2\n2 x\n",
            "",
            ":3: expected a vertex number, found \"x\"",
        ),
        (
            "sgu520",
            "3 2\r1 2\r0 1\r",
            "",
            ":3: vertex 0 is out of range",
        ),
        ("sgu520", "", "", "empty"),
        (
            "lala",
            "2 1\n1 2\n3 2\n1 2\n",
            "1\n",
            ":4: the input ends after 1 of the 2 edges",
        ),
        ("lala", "2 1\n1 \x1b[2J\n", "", "\\u{1b}[2J"),
        ("lala", "2 1\n1 99999999999999999999\n", "", "too large"),
        (
            "hdu4101",
            "1 1\n-1\n2 2\n1 1\n1 1\n",
            "Ali Win\n",
            ":3: the grid has no treasure",
        ),
        ("hdu4101", "1 2\n-1 -2\n", "", ":2: a cell is 0"),
    ] {
        let done = run(&format!("judge {problem}"), input);
        done.fails(2, message);
        assert_eq!(done.out, output);
    }
}
