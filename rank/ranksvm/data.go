package ranksvm

import (
	"io"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/svmlight"
)

// Data is a set of graded rows.
type Data struct {
	// Features has one row for each item of each query.
	Features mat.Matrix
	// Grades has each row's relevance; higher is better, and only the order matters.
	Grades []float64
	// Queries has the number of each row's query. Rows are compared only within
	// a query, and need not be adjacent. Nil makes all rows one query.
	Queries []int
}

// ReadData reads the SVMlight format, in which each line is
//
//	grade qid:query index:value index:value ... # comment
//
// A feature's index, which must be below 2²⁶, is its column. If columns is zero
// the matrix is as wide as the data need. To score with a model, pass its
// [Model.Features]: features past those have no weight, and are left out.
func ReadData(r io.Reader, columns int) (Data, error) {
	return fromTable(svmlight.Read(r, "", columns))
}

// LoadData is [ReadData] for the file at path.
func LoadData(path string, columns int) (Data, error) { return fromTable(svmlight.Load(path, columns)) }

// WriteData writes data in the SVMlight format, with each column as its index.
// SVMlight's own programs count from 1, so for them leave column 0 empty.
func WriteData(w io.Writer, data Data) error {
	table, err := data.table()
	if err != nil {
		return err
	}
	return svmlight.Write(w, table)
}

func fromTable(t svmlight.Table, err error) (Data, error) {
	if err != nil {
		return Data{}, err
	}
	return Data{t.Features, t.Targets, t.Queries}, nil
}

func (d Data) table() (svmlight.Table, error) {
	return svmlight.NewTable("ranksvm", d.Features, 0, d.Grades, d.Queries)
}
