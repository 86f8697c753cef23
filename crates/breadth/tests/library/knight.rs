fn answers(input: &str) -> (String, Result<(), String>) {
    let mut output = Vec::new();
    let outcome = breadth::knight::answer("input", input.as_bytes(), &mut output);
    (String::from_utf8(output).unwrap(), outcome.map_err(|error| error.to_string()))
}

#[test]
fn the_judges_sample_passes_with_any_white_space() {
    let sample = [
        ("e2", "e4", 2),
        ("a1", "b2", 4),
        ("b2", "c3", 2),
        ("a1", "h8", 6),
        ("a1", "h7", 5),
        ("h8", "a1", 6),
        ("b1", "c3", 1),
        ("f6", "f6", 0),
    ];
    let expected = sample
        .map(|(from, to, n)| format!("To get from {from} to {to} takes {n} knight moves.\n"))
        .concat();
    for (between, after) in [(" ", "\n"), ("\t", "\r\n"), ("\n\n", " "), ("\u{a0}", "\n")] {
        let input = sample.map(|(from, to, _)| format!("{from}{between}{to}{after}")).concat();
        assert_eq!(answers(&input.repeat(2000)), (expected.repeat(2000), Ok(())));
    }
}

#[test]
fn answers_before_a_bad_square_stay() {
    for (input, cause) in [
        ("b1 c3\na1 i9\n", "line 2: \"i9\""),
        ("b1 c3\n\na1\n", "line 3: the square \"a1\" has no partner"),
    ] {
        let (printed, outcome) = answers(input);
        assert_eq!(printed, "To get from b1 to c3 takes 1 knight moves.\n");
        assert!(outcome.unwrap_err().contains(cause));
    }
}
