package api

import "strings"

// None of these types needs a CEL rule, so each may stand in a list without a bound.

_dnsLabel:  "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_dnsName:   #"\#(_dnsLabel)(\.\#(_dnsLabel))*"#
_labelName: "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"

// DNSLabel is a name as a namespace or a Service has it, such as "web-1".
#DNSLabel: strings.MaxRunes(63) & =~"^\(_dnsLabel)$"

// DNSSubdomain is a name as most objects have it, such as "db.example.com".
#DNSSubdomain: strings.MaxRunes(253) & =~"^\(_dnsName)$"

// LabelKey is the key of a label, such as "app.kubernetes.io/name".
#LabelKey: strings.MaxRunes(317) & =~"^(\(_dnsName)/)?\(_labelName)$" & =~"^[^/]{1,253}(/|$)"

// LabelValue is the value of a label, such as "blue". It may be empty.
#LabelValue: strings.MaxRunes(63) & =~"^(\(_labelName))?$"

_octet: "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
_ipv4:  #"(\#(_octet)\.){3}\#(_octet)"#
_hex:   "[0-9a-fA-F]{1,4}"
_group: "(\(_hex):)"

// All that can stand before the last 32 bits, by the number of groups after the "::".
_ipv6Head: "\(_group){6}|::\(_group){5}|(\(_hex))?::\(_group){4}|(\(_group)?\(_hex))?::\(_group){3}|" +
	"(\(_group){0,2}\(_hex))?::\(_group){2}|(\(_group){0,3}\(_hex))?::\(_group)|(\(_group){0,4}\(_hex))?::"
_ipv6: "((\(_ipv6Head))(\(_group)\(_hex)|\(_ipv4))|(\(_group){0,5}\(_hex))?::\(_hex)|(\(_group){0,6}\(_hex))?::)"

// IPv4 is an IPv4 address, such as "192.0.2.1".
#IPv4: strings.MaxRunes(15) & =~"^\(_ipv4)$"

// IPv6 is an IPv6 address without a zone, such as "2001:db8::1".
#IPv6: strings.MaxRunes(45) & =~"^\(_ipv6)$"

// IP is an IPv4 or IPv6 address.
#IP: strings.MaxRunes(45) & =~"^(\(_ipv4)|\(_ipv6))$"

// CIDR is an IP address and the length of a prefix, such as "192.0.2.0/24".
#CIDR: strings.MaxRunes(49) & =~"^(\(_ipv4)/(3[0-2]|[12]?[0-9])|\(_ipv6)/(12[0-8]|1[01][0-9]|[1-9]?[0-9]))$"

_escape:   "%[0-9a-fA-F]{2}"
_scheme:   "[A-Za-z][-A-Za-z0-9+.]*:"
_user:     "(([-A-Za-z0-9._~!$&'()*+,;=:]|\(_escape))*@)?"
_host:     #"([-A-Za-z0-9._~]+|\[\#(_ipv6)\])(:[0-9]{1,5})?"#
_path:     #"(/([^\x00-\x20\x7f%?#]|\#(_escape))*)?"#
_urlTail:  #"(\?[^\x00-\x20\x7f#]*)?(#([^\x00-\x20\x7f%#]|\#(_escape))*)?"#

// URL is an absolute URL with a host, such as "https://example.com/hook".
#URL: strings.MaxRunes(2048) & =~"^\(_scheme)//\(_user)\(_host)\(_path)\(_urlTail)$"

// Port is the number of a TCP or UDP port.
#Port: int32 & >=1 & <=65535

// Percent is a share of a total, from "0%" to "100%".
#Percent: strings.MaxRunes(4) & =~"^(100|[1-9]?[0-9])%$"

// IntOrPercent is a count such as 2, or a share of a total such as "25%".
#IntOrPercent: int32 & >=0 | #Percent @go(type="scalar".IntOrPercent, transparent=true)

_minute:  "[0-5]?[0-9]"
_hour:    "([01]?[0-9]|2[0-3])"
_day:     "(0?[1-9]|[12][0-9]|3[01])"
_month:   "(0?[1-9]|1[0-2]|[Jj][Aa][Nn]|[Ff][Ee][Bb]|[Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])"
_weekday: "(0?[0-6]|[Ss][Uu][Nn]|[Mm][Oo][Nn]|[Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])"
_step: "(/[1-9][0-9]{0,2})?"

_minuteItem: "([*?]|\(_minute)(-\(_minute))?)\(_step)"
_hourItem: "([*?]|\(_hour)(-\(_hour))?)\(_step)"
_dayItem: "([*?]|\(_day)(-\(_day))?)\(_step)"
_monthItem: "([*?]|\(_month)(-\(_month))?)\(_step)"
_weekdayItem: "([*?]|\(_weekday)(-\(_weekday))?)\(_step)"
_cronFields: "\(_minuteItem)(,\(_minuteItem))* +" +
	"\(_hourItem)(,\(_hourItem))* +" +
	"\(_dayItem)(,\(_dayItem))* +" +
	"\(_monthItem)(,\(_monthItem))* +" +
	"\(_weekdayItem)(,\(_weekdayItem))*"

// A range must not run backwards: its tens rise, or its units do not fall, or its names are in order.
_upward: "0?[0-9]-[1-5][0-9]|1[0-9]-[2-5][0-9]|2[0-9]-[3-5][0-9]|3[0-9]-[45][0-9]|4[0-9]-5[0-9]|" +
	"0?0-0?[0-9]|0?1-0?[1-9]|0?2-0?[2-9]|0?3-0?[3-9]|0?4-0?[4-9]|0?5-0?[5-9]|0?6-0?[6-9]|0?7-0?[7-9]|0?8-0?[8-9]|0?9-0?9|" +
	"10-1[0-9]|11-1[1-9]|12-1[2-9]|13-1[3-9]|14-1[4-9]|15-1[5-9]|16-1[6-9]|17-1[7-9]|18-1[8-9]|19-19|" +
	"20-2[0-9]|21-2[1-9]|22-2[2-9]|23-2[3-9]|24-2[4-9]|25-2[5-9]|26-2[6-9]|27-2[7-9]|28-2[8-9]|29-29|" +
	"30-3[0-9]|31-3[1-9]|32-3[2-9]|33-3[3-9]|34-3[4-9]|35-3[5-9]|36-3[6-9]|37-3[7-9]|38-3[8-9]|39-39|" +
	"40-4[0-9]|41-4[1-9]|42-4[2-9]|43-4[3-9]|44-4[4-9]|45-4[5-9]|46-4[6-9]|47-4[7-9]|48-4[8-9]|49-49|" +
	"50-5[0-9]|51-5[1-9]|52-5[2-9]|53-5[3-9]|54-5[4-9]|55-5[5-9]|56-5[6-9]|57-5[7-9]|58-5[8-9]|59-59|" +
	"[Jj][Aa][Nn]-[A-Za-z]{3}|" +
	"[Ff][Ee][Bb]-([Ff][Ee][Bb]|[Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Mm][Aa][Rr]-([Mm][Aa][Rr]|[Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Aa][Pp][Rr]-([Aa][Pp][Rr]|[Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Mm][Aa][Yy]-([Mm][Aa][Yy]|[Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Jj][Uu][Nn]-([Jj][Uu][Nn]|[Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Jj][Uu][Ll]-([Jj][Uu][Ll]|[Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Aa][Uu][Gg]-([Aa][Uu][Gg]|[Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Ss][Ee][Pp]-([Ss][Ee][Pp]|[Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Oo][Cc][Tt]-([Oo][Cc][Tt]|[Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Nn][Oo][Vv]-([Nn][Oo][Vv]|[Dd][Ee][Cc])|" +
	"[Dd][Ee][Cc]-([Dd][Ee][Cc])|" +
	"[Ss][Uu][Nn]-[A-Za-z]{3}|" +
	"[Mm][Oo][Nn]-([Mm][Oo][Nn]|[Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|" +
	"[Tt][Uu][Ee]-([Tt][Uu][Ee]|[Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|" +
	"[Ww][Ee][Dd]-([Ww][Ee][Dd]|[Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|" +
	"[Tt][Hh][Uu]-([Tt][Hh][Uu]|[Ff][Rr][Ii]|[Ss][Aa][Tt])|" +
	"[Ff][Rr][Ii]-([Ff][Rr][Ii]|[Ss][Aa][Tt])|" +
	"[Ss][Aa][Tt]-([Ss][Aa][Tt])"

// Cron is a schedule as a CronJob takes it, such as "0 3 * * MON-FRI" or "@daily".
#Cron: strings.MaxRunes(256) & =~"^(@(yearly|annually|monthly|weekly|daily|midnight|hourly)|\(_cronFields))$" &
	=~#"^([^-]|\b(\#(_upward))\b)*$"#

_hostPart: "[A-Za-z0-9]([-A-Za-z0-9]*[A-Za-z0-9])?"
_registry: #"(\#(_hostPart)(\.\#(_hostPart))+|\[[0-9a-fA-F:]+\])(:[0-9]+)?|\#(_hostPart):[0-9]+"#
_pathPart: "[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*"
_tag: "[A-Za-z0-9_][-A-Za-z0-9_.]{0,127}"
_digest: "sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128}"

// ImageRef names a container image, such as "registry.example.com/team/app:1.2.3".
#ImageRef: strings.MaxRunes(255) & =~"^((\(_registry))/)?\(_pathPart)(/\(_pathPart))*(:\(_tag))?(@(\(_digest)))?$"

_bound: #"((<=|>=|[=<>^~]) ?)?v?\#(_number)\.\#(_number)\.\#(_number)(-0)?"#
_bounds: "\(_bound)( +\(_bound))*"

// SemVerRange is a set of versions, such as ">=1.2.0 <2.0.0 || ^3.1.0".
#SemVerRange: strings.MaxRunes(200) & =~#"^\#(_bounds)( *\|\| *\#(_bounds))*$"#
