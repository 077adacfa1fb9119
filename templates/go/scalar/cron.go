package scalar

import "apigen.dev/apigen/templates/go/internal/pattern"

const (
	cronMinute  = `[0-5]?[0-9]`
	cronHour    = `([01]?[0-9]|2[0-3])`
	cronDay     = `(0?[1-9]|[12][0-9]|3[01])`
	cronMonth   = `(0?[1-9]|1[0-2]|[Jj][Aa][Nn]|[Ff][Ee][Bb]|[Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])`
	cronWeekday = `(0?[0-6]|[Ss][Uu][Nn]|[Mm][Oo][Nn]|[Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])`
	cronStep    = `(/[1-9][0-9]{0,2})?`
	minuteItem  = `([*?]|` + cronMinute + `(-` + cronMinute + `)?)` + cronStep
	hourItem    = `([*?]|` + cronHour + `(-` + cronHour + `)?)` + cronStep
	dayItem     = `([*?]|` + cronDay + `(-` + cronDay + `)?)` + cronStep
	monthItem   = `([*?]|` + cronMonth + `(-` + cronMonth + `)?)` + cronStep
	weekdayItem = `([*?]|` + cronWeekday + `(-` + cronWeekday + `)?)` + cronStep
	cronFields  = minuteItem + `(,` + minuteItem + `)* +` +
		hourItem + `(,` + hourItem + `)* +` +
		dayItem + `(,` + dayItem + `)* +` +
		monthItem + `(,` + monthItem + `)* +` +
		weekdayItem + `(,` + weekdayItem + `)*`
	upward = `0?[0-9]-[1-5][0-9]|1[0-9]-[2-5][0-9]|2[0-9]-[3-5][0-9]|3[0-9]-[45][0-9]|4[0-9]-5[0-9]|` +
		`0?0-0?[0-9]|0?1-0?[1-9]|0?2-0?[2-9]|0?3-0?[3-9]|0?4-0?[4-9]|0?5-0?[5-9]|0?6-0?[6-9]|0?7-0?[7-9]|0?8-0?[8-9]|0?9-0?9|` +
		`10-1[0-9]|11-1[1-9]|12-1[2-9]|13-1[3-9]|14-1[4-9]|15-1[5-9]|16-1[6-9]|17-1[7-9]|18-1[8-9]|19-19|` +
		`20-2[0-9]|21-2[1-9]|22-2[2-9]|23-2[3-9]|24-2[4-9]|25-2[5-9]|26-2[6-9]|27-2[7-9]|28-2[8-9]|29-29|` +
		`30-3[0-9]|31-3[1-9]|32-3[2-9]|33-3[3-9]|34-3[4-9]|35-3[5-9]|36-3[6-9]|37-3[7-9]|38-3[8-9]|39-39|` +
		`40-4[0-9]|41-4[1-9]|42-4[2-9]|43-4[3-9]|44-4[4-9]|45-4[5-9]|46-4[6-9]|47-4[7-9]|48-4[8-9]|49-49|` +
		`50-5[0-9]|51-5[1-9]|52-5[2-9]|53-5[3-9]|54-5[4-9]|55-5[5-9]|56-5[6-9]|57-5[7-9]|58-5[8-9]|59-59|` +
		`[Jj][Aa][Nn]-[A-Za-z]{3}|` +
		`[Ff][Ee][Bb]-([Ff][Ee][Bb]|[Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Mm][Aa][Rr]-([Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Aa][Pp][Rr]-([Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Mm][Aa][Yy]-([Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Jj][Uu][Nn]-([Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Jj][Uu][Ll]-([Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Aa][Uu][Gg]-([Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Ss][Ee][Pp]-([Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Oo][Cc][Tt]-([Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Nn][Oo][Vv]-([Nn][Oo][Vv]|[Dd][Ee][Cc])|` +
		`[Dd][Ee][Cc]-([Dd][Ee][Cc])|` +
		`[Ss][Uu][Nn]-[A-Za-z]{3}|` +
		`[Mm][Oo][Nn]-([Mm][Oo][Nn]|[Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|` +
		`[Tt][Uu][Ee]-([Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|` +
		`[Ww][Ee][Dd]-([Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|` +
		`[Tt][Hh][Uu]-([Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|` +
		`[Ff][Rr][Ii]-([Ff][Rr][Ii]|[Ss][Aa][Tt])|` +
		`[Ss][Aa][Tt]-([Ss][Aa][Tt])`
)

var cronGrammar = grammar{
	maxLength: 256,
	pattern:   pattern.New(`^(@(yearly|annually|monthly|weekly|daily|midnight|hourly)|` + cronFields + `)$`),
	also:      pattern.New(`^([^-]|\b(` + upward + `)\b)*$`),
	expected:  `a cron schedule, such as "0 3 * * MON-FRI" or "@daily"`,
}

// Cron is a schedule as a CronJob takes it, such as "0 3 * * MON-FRI" or "@daily".
type Cron string

// ParseCron returns s if it is a Cron.
func ParseCron(s string) (Cron, error) { return parse[Cron](&cronGrammar, s) }

// IsValid reports whether c is a Cron.
func (c Cron) IsValid() bool { return cronGrammar.admits(string(c)) }

// String returns the text, for a cron library to read.
func (c Cron) String() string { return string(c) }
