//! Grids for ammunitiondumps.

pub mod support;

use fastrand::Rng;
use support::generator::{Request, Scale};
use support::grid::Grid;

/// Makes a grid of the given height and width.
type Shape = fn(usize, usize, &mut Rng) -> Grid;

const SHAPES: &[(&str, Shape)] = &[
    ("scattered", scattered),
    ("full", full),
    ("sparse", sparse),
    ("column_gaps", column_gaps),
    ("disconnected_depots", disconnected_depots),
    ("staircase", staircase),
];

/// The brute force tries up to four igniters for every warehouse.
const BRUTE_FORCE_WAREHOUSES: usize = 13;

fn main() {
    let Request {
        shape,
        scale,
        mut rng,
    } = Request::from_args(SHAPES, 16, 1..=256);
    let mut grid = match scale {
        Scale::Side(side) => shape(side, side, &mut rng),
        Scale::Small(size) => {
            let sides = 1 + size / 40..=2 + size / 25;
            let mut grid = shape(rng.usize(sides.clone()), rng.usize(sides), &mut rng);
            grid.thin_out('W', BRUTE_FORCE_WAREHOUSES, '.', &mut rng);
            grid
        }
    };
    let (row, column) = rng.choice(grid.find('W')).unwrap_or((0, 0));
    grid[(row, column)] = 'W';
    println!("{grid}\n{} {}", row + 1, column + 1);
}

fn tile(is_warehouse: bool) -> char {
    if is_warehouse { 'W' } else { '.' }
}

fn scattered(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let density = 0.3 + 0.7 * rng.f64();
    Grid::from_fn(height, width, |_| tile(rng.f64() < density))
}

fn full(height: usize, width: usize, _: &mut Rng) -> Grid {
    Grid::from_fn(height, width, |_| 'W')
}

/// Long edges that cross each other, so that the graph is far from planar.
fn sparse(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let density = f64::max(0.1, 2.0 / width as f64);
    Grid::from_fn(height, width, |_| tile(rng.f64() < density))
}

/// Edges that skip many rows, so that the matrix is not banded.
fn column_gaps(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let gaps: Vec<_> = (0..width)
        .map(|_| rng.usize(..=height / 2)..rng.usize(..height))
        .collect();
    Grid::from_fn(height, width, |(row, column)| {
        tile(!gaps[column].contains(&row))
    })
}

/// Two depots that share no row and no column. Half the time, one warehouse may link them.
fn disconnected_depots(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let depots: Vec<_> = (0..height + width).map(|_| rng.bool()).collect();
    let link = rng
        .bool()
        .then(|| (rng.usize(..height), rng.usize(..width)));
    Grid::from_fn(height, width, |(row, column)| {
        tile(depots[row] == depots[height + column] || link == Some((row, column)))
    })
}

/// A band along the diagonal, so that columns join the front late and finish early.
fn staircase(height: usize, width: usize, rng: &mut Rng) -> Grid {
    let (breadth, mirrored) = (rng.usize(2..=4), rng.bool());
    Grid::from_fn(height, width, |(row, column)| {
        let column = if mirrored { width - 1 - column } else { column };
        tile((row..row + breadth).contains(&column))
    })
}
