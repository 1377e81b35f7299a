package cliutil

import "strings"

// Nearest returns the choice that typed is probably a slip for, or "".
func Nearest(typed string, choices []string) string {
	typed = strings.ToLower(strings.TrimLeft(typed, "-"))
	best, least := "", 2+min(len(typed)/5, 1)
	for _, choice := range choices {
		bare := strings.TrimLeft(choice, "-")
		slips := editDistance(typed, bare)
		if len(typed) >= 3 && strings.HasPrefix(bare, typed) {
			slips = min(slips, 1)
		}
		if slips < least && slips < len(typed) {
			best, least = choice, slips
		}
	}
	return best
}

// editDistance counts bytes inserted, dropped, replaced or swapped with a neighbour.
func editDistance(a, b string) int {
	twoAbove, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := above[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
