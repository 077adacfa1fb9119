package api

import "strings"

// What stands for those of CUE's validators that have no type of the vocabulary as their counterpart.

_fqdnLabel: "[A-Za-z0-9]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?"
_netFQDN:   strings.MaxRunes(254) & =~#"^\#(_fqdnLabel)(\.\#(_fqdnLabel))*\.?$"#

_anyPath:    #"([^\x00-\x1f\x7f%?#]|\#(_escape))*"#
_anyHost:    #"([^\x00-\x20\x7f#%/:?@\[\\\]\x5e`{|}]*|\[\#(_ipv6)\])(:[0-9]*)?"#
_fromSlash:  #"//\#(_user)\#(_anyHost)(/\#(_anyPath))?|/(([^\x00-\x1f\x7f%?#/]|\#(_escape))\#(_anyPath))?"#
_absolute:   #"\#(_scheme)(\#(_fromSlash)|[^\x00-\x1f\x7f/?#][^\x00-\x1f\x7f?#]*)?"#
_relative:   #"([^\x00-\x1f\x7f%?#/:]|\#(_escape))+(/\#(_anyPath))?"#
_anyURLTail: #"(\?[^\x00-\x1f\x7f#]*)?(#([^%]|\#(_escape))*)?"#
_netAbsURL:  =~"^\(_absolute)\(_anyURLTail)$"
_netURL:     =~"^(\(_absolute)|\(_fromSlash)|\(_relative))?\(_anyURLTail)$"

_uuid:      "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_uuidValid: strings.MaxRunes(45) & =~#"^((urn:uuid:)?\#(_uuid)|\{\#(_uuid)\}|[0-9a-fA-F]{32})$"#

_date:           string @format(date)
_hourAndMinute:  strings.MaxRunes(5) & =~"^\(_hour):[0-5][0-9]$"
_timeWithSecond: strings.MaxRunes(18) & =~"^\(_hour):[0-5][0-9]:[0-5][0-9]([.,][0-9]{1,9})?$"
