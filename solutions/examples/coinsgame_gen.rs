//! Boards for coinsgame.

pub mod support;

use fastrand::Rng;
use support::generator::{Request, Scale};
use support::grid::{Grid, STEPS};

/// Makes a board of the given height and width.
type Shape = fn(usize, usize, &mut Rng) -> Grid;

const SHAPES: &[(&str, Shape)] = &[
    ("scattered", scattered),
    ("open", open),
    ("one_exit", one_exit),
    ("winding_corridor", winding_corridor),
    ("maze", maze),
    ("sealed_rooms", sealed_rooms),
    ("diagonals", diagonals),
];

/// The brute force visits every subset of the empty cells.
const BRUTE_FORCE_CELLS: usize = 16;

fn main() {
    let Request {
        shape,
        scale,
        mut rng,
    } = Request::from_args(SHAPES, 40, 1..=2000);
    let board = match scale {
        Scale::Side(side) => shape(side, side, &mut rng),
        Scale::Small(size) => {
            let sides = 1 + size / 40..=2 + size / 20;
            let mut board = shape(rng.usize(sides.clone()), rng.usize(sides), &mut rng);
            board.thin_out('.', BRUTE_FORCE_CELLS, '#', &mut rng);
            board
        }
    };
    println!("{board}");
}

fn tile(is_obstacle: bool) -> char {
    if is_obstacle { '#' } else { '.' }
}

fn scattered(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let density = 0.6 * rng.f64();
    Grid::from_fn(height, width, |_| tile(rng.f64() < density))
}

/// The most cells, all of them different.
fn open(height: usize, width: usize, _: &mut Rng) -> Grid {
    Grid::from_fn(height, width, |_| '.')
}

/// A hall with pillars. Every difference between cells has to spread from the one door.
fn one_exit(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let density = 0.3 * rng.f64().powi(2);
    walled(
        Grid::from_fn(height, width, |_| tile(rng.f64() < density)),
        rng,
    )
}

/// Cells that only a long sequence of presses tells apart.
fn winding_corridor(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let period = rng.usize(2..=4);
    let turns = [width.saturating_sub(2), 1];
    let board = Grid::from_fn(height, width, |(row, column)| {
        tile(row % period == 0 && column != turns[row / period % 2])
    });
    walled(board, rng)
}

/// A random tree of corridors, with many dead ends that look alike.
fn maze(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let mut board = Grid::from_fn(height, width, |_| '#');
    let mut path = vec![(1 % height, 1 % width)];
    while let Some(&cell) = path.last() {
        board[cell] = '.';
        let mut steps = STEPS;
        rng.shuffle(&mut steps);
        let onward = steps.into_iter().find_map(|step| {
            let wall = board.neighbour(cell, step)?;
            let next = board.neighbour(wall, step)?;
            let is_inner = board.neighbour(next, step).is_some();
            (is_inner && board[next] == '#').then_some((wall, next))
        });
        if let Some((wall, next)) = onward {
            board[wall] = '.';
            path.push(next);
        } else {
            path.pop();
        }
    }
    walled(board, rng)
}

/// Rooms with few doors. The cells that no coin can leave make one class, however far apart.
fn sealed_rooms(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let (tall, wide) = (rng.usize(2..=5), rng.usize(2..=5));
    Grid::from_fn(height, width, |(row, column)| {
        tile((row % tall == 0 || column % wide == 0) && rng.u32(..12) > 0)
    })
}

/// A lattice of obstacles, in which coins far apart move alike for a long time.
fn diagonals(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let period = rng.usize(3..=7);
    let slant = rng.usize(1..period);
    let board = Grid::from_fn(height, width, |(row, column)| {
        let is_aisle = row == 1 || column == 1 || row + 2 == height || column + 2 == width;
        tile((row * slant + column).is_multiple_of(period) && !is_aisle)
    });
    walled(board, rng)
}

/// Blocks the rim of the board, but for one door at the top.
fn walled(board: Grid, rng: &mut Rng) -> Grid {
    let (height, width) = (board.height(), board.width());
    let door = (0, (rng.usize(..width.div_ceil(4)) | 1) % width);
    Grid::from_fn(height, width, |cell| {
        let on_rim = STEPS
            .iter()
            .any(|&step| board.neighbour(cell, step).is_none());
        if on_rim {
            tile(cell != door)
        } else {
            board[cell]
        }
    })
}
