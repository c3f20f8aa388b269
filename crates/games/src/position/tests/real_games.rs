//! Games whose heaps only stand for something else, against search of the real coins, board or bar.

use super::*;

fn solve(name: &str, heaps: &[u64], ending: Ending) -> (Position, Solution) {
    let position = Position::of(&rule(name), heaps.iter().copied());
    let solution = Solver::default().solve(&position, ending, usize::MAX, &Limits::NONE);
    (position, solution.unwrap())
}

/// Whether the player to move wins each state, where every move leaves a lower state.
fn outcomes(states: usize, ending: Ending, moves: impl Fn(usize) -> Vec<usize>) -> Vec<bool> {
    (0..states).fold(Vec::new(), |mut wins, state| {
        let left = moves(state);
        wins.push(
            left.iter().any(|&left| !wins[left]) || (left.is_empty() && ending == Ending::Misere),
        );
        wins
    })
}

/// Compares the winner, and the states that the winning moves leave.
fn assert_agrees(
    (position, solution): (Position, Solution),
    state_of: impl Fn(&[BigUint]) -> usize,
    wins: &[bool],
    moves: impl Fn(usize) -> Vec<usize>,
) {
    let state = state_of(position.heaps());
    let found = solution
        .moves
        .iter()
        .map(|made| state_of(position.after(made).heaps()));
    let expected = moves(state).into_iter().filter(|&left| !wins[left]);
    assert_eq!(
        (
            solution.first_wins(),
            BTreeSet::from_iter(found),
            solution.all_moves
        ),
        (wins[state], BTreeSet::from_iter(expected), true),
        "{position:?}"
    );
}

#[test]
fn coin_games_agree_with_the_real_coins() {
    const COINS: u64 = 7;
    type Allowed = fn(usize) -> bool;
    let games: [(&str, Allowed); 3] = [
        ("turning-turtles", |turned| turned.count_ones() <= 2),
        ("mock-turtles", |turned| turned.count_ones() <= 3),
        ("ruler", |turned| {
            ((turned >> turned.trailing_zeros()) + 1).is_power_of_two()
        }),
    ];
    for ((name, allowed), ending) in games
        .into_iter()
        .flat_map(|game| ENDINGS.map(|ending| (game, ending)))
    {
        // The highest coin turned was a head just when the row, as a number, falls.
        let moves = |row: usize| Vec::from_iter((0..row).filter(|left| allowed(row ^ left)));
        let row_of = |heads: &[BigUint]| heads.iter().map(|head| 1 << word(head) >> 1).sum();
        let wins = outcomes(1 << COINS, ending, moves);
        for row in 1..1 << COINS {
            let heads = Vec::from_iter((1..=COINS).filter(|coin| row >> (coin - 1) & 1 == 1));
            assert_agrees(solve(name, &heads, ending), row_of, &wins, moves);
        }
    }
    let wins = |ending| solve("mock-turtles", &[2, 3, 4], ending).1.first_wins();
    assert!(!wins(Ending::Misere));
}

#[test]
fn chomp_agrees_with_the_real_bar() {
    // A bar of 3 rows of 4, with a bit for each square. Bit 0 is the corner.
    let bite = |square: usize| {
        (0..12).filter(move |other| other / 4 >= square / 4 && other % 4 >= square % 4)
    };
    let moves = |bar: usize| {
        let squares = (1..12).filter(|square| bar >> square & 1 == 1);
        Vec::from_iter(
            squares.map(|square| bite(square).fold(bar, |bar, eaten| bar & !(1 << eaten))),
        )
    };
    let bar_of = |rows: &[BigUint]| {
        (0..3)
            .map(|row| ((1 << word(&rows[row])) - 1) << (4 * row))
            .sum()
    };
    for ending in ENDINGS {
        let wins = outcomes(1 << 12, ending, moves);
        for rows in (1..=4).flat_map(|a| (0..=a).flat_map(move |b| (0..=b).map(move |c| [a, b, c])))
        {
            assert_agrees(solve("chomp", &rows, ending), bar_of, &wins, moves);
        }
    }
}

#[test]
fn treblecross_agrees_with_the_real_board() {
    for squares in 3..=14 {
        // Whether the player to move wins, by the marks so far. After three in a row that is too late.
        let mut wins = vec![false; 1 << squares];
        for marks in (0..1 << squares)
            .rev()
            .filter(|marks| marks & marks >> 1 & marks >> 2 == 0)
        {
            wins[marks] = (0..squares).any(|at| marks >> at & 1 == 0 && !wins[marks | 1 << at]);
        }
        let (position, solution) = solve("treblecross-board", &[squares], Ending::Normal);
        assert_eq!(solution.first_wins(), wins[0], "{squares}");
        let Rule::Heap(board) = position.rule(0) else {
            unreachable!()
        };
        for made in &solution.moves {
            let words = board.move_in_words(position.heaps(), made.changes());
            let square: usize = words.unwrap().split(' ').nth(2).unwrap().parse().unwrap();
            assert!(!wins[1 << (square - 1)], "{squares} {square}");
        }
        assert!(position.validate_ending(Ending::Misere).is_err());
    }
}
