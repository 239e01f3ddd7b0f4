package world

import "math"

// grid finds the bodies near a point without looking at all of them. Each cell is
// the head of a list that runs through the bodies, so filling it allocates nothing.
type grid struct {
	cellSize      float64
	columns, rows int
	heads         []*Body
}

func newGrid(cfg Config) grid {
	columns, rows := cells(cfg.Width, cfg.CellSize), cells(cfg.Height, cfg.CellSize)
	return grid{cellSize: cfg.CellSize, columns: columns, rows: rows, heads: make([]*Body, columns*rows)}
}

func cells(length, cellSize float64) int { return int(math.Ceil(length / cellSize)) }

func (g *grid) fill(bodies []*Body) {
	clear(g.heads)
	for _, b := range bodies {
		b.link(g.headAt(b.Pos))
	}
}

// follow puts a body that has moved into its new cell. Most bodies never move, so this
// costs far less than filling the grid again.
func (g *grid) follow(b *Body) {
	head := g.headAt(b.Pos)
	if head == b.head {
		return
	}
	link := b.head
	for *link != b {
		link = &(*link).nextInCell
	}
	*link = b.nextInCell
	b.link(head)
}

func (b *Body) link(head **Body) { b.head, b.nextInCell, *head = head, *head, b }

func (g *grid) headAt(p Vec) **Body {
	column, row := g.cell(p)
	return &g.heads[row*g.columns+column]
}

// cell counts whatever is outside the world into the nearest cell.
func (g *grid) cell(p Vec) (column, row int) {
	return min(max(int(p.X/g.cellSize), 0), g.columns-1), min(max(int(p.Y/g.cellSize), 0), g.rows-1)
}

// appendNear appends the bodies whose centre is within radius of p.
func (g *grid) appendNear(found []*Body, p Vec, radius float64) []*Body {
	left, top := g.cell(p.sub(Vec{radius, radius}))
	right, bottom := g.cell(p.add(Vec{radius, radius}))
	for row := top; row <= bottom; row++ {
		for _, b := range g.heads[row*g.columns+left : row*g.columns+right+1] {
			for ; b != nil; b = b.nextInCell {
				if gap := b.Pos.sub(p); gap.dot(gap) <= radius*radius {
					found = append(found, b)
				}
			}
		}
	}
	return found
}
