package convert

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"strconv"
	"strings"
)

// A seal shows that notes are as a conversion wrote them, and for what object. Its text is the number
// of annotations, the ids of the object's status and of the rest, and a hash of all that.
type seal struct {
	// intact says that the notes are unchanged, and short that some have been taken out.
	intact, short bool
	// sameSpec and sameStatus say that the client has not changed those parts of the object.
	sameSpec, sameStatus bool
}

// SealWith makes the seals depend on a secret.
func (kinds Webhook) SealWith(secret []byte) {
	secret = bytes.Clone(secret)
	for _, k := range kinds {
		k.secret.Store(&secret)
	}
}

func (k *Kind) seal(uid string, ours map[string]string, body map[string]any) string {
	head := strconv.Itoa(len(ours)) + "." + bodyIDs(body)
	return head + "." + k.sign(uid, ours, head)
}

func bodyIDs(body map[string]any) string {
	rest := maps.Clone(body)
	delete(rest, "status")
	return exactID(rest) + "." + exactID(body["status"])
}

func (k *Kind) sign(uid string, ours map[string]string, head string) string {
	text := spellText(spellText(make([]byte, 0, 2048), uid), head)
	for _, key := range sortedKeys(ours) {
		if key != sealKey {
			text = spellText(spellText(text, key[len(prefix):]), ours[key])
		}
	}
	sum := sha256.Sum256(text)
	if secret := k.secret.Load(); secret != nil {
		mac := hmac.New(sha256.New, *secret)
		mac.Write(sum[:])
		mac.Sum(sum[:0])
	}
	return hex.EncodeToString(sum[:12])
}

func (k *Kind) readSeal(uid string, ours map[string]string, body map[string]any) (s seal) {
	parts := strings.Split(ours[sealKey], ".")
	if len(parts) != 4 {
		return s
	}
	count, _ := strconv.Atoi(parts[0]) // then none is missing
	s.short = len(ours)-1 < count
	if s.intact = hmac.Equal([]byte(parts[3]), []byte(k.sign(uid, ours, strings.Join(parts[:3], ".")))); s.intact {
		spec, status, _ := strings.Cut(bodyIDs(body), ".")
		s.sameSpec, s.sameStatus = spec == parts[1], status == parts[2]
	}
	return s
}
