package flood

// Labels and fields have no stored form. Package json would write each as {}, so each
// embeds a type that refuses. Unlike methods of their own, which would need
// pointers, these serve a struct that holds one by value too.

import "errors"

var (
	errLabelsJSON = errors.New("flood: Labels have no JSON; save their Grid, or save the graph and label it again")
	errFieldJSON  = errors.New("flood: a Field has no JSON; save what All yields, or save the graph and search it again")
)

type unsavedLabels struct{}

// MarshalJSON returns an error. Save [Labels.Grid] instead.
func (unsavedLabels) MarshalJSON() ([]byte, error) { return nil, errLabelsJSON }

// UnmarshalJSON returns an error, since no JSON holds labels.
func (unsavedLabels) UnmarshalJSON([]byte) error { return errLabelsJSON }

type unsavedField struct{}

// MarshalJSON returns an error. Save what [Field.All] yields instead.
func (unsavedField) MarshalJSON() ([]byte, error) { return nil, errFieldJSON }

// UnmarshalJSON returns an error, since no JSON holds a field.
func (unsavedField) UnmarshalJSON([]byte) error { return errFieldJSON }
