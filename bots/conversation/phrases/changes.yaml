# What changed between editions.

no_earlier_edition:
  en: "There is no earlier edition to compare with."
  ko: "비교할 이전 판이 없습니다."
no_changes:
  en: "The text of {document} is the same in editions {old} and {new}."
  ko: "{document}: {old}판과 {new}판의 내용이 같습니다."
changes_found:
  en: "Changes in {document} from edition {old} to {new}: {count}. Figures and duties come first."
  ko: "{document}: {old}판에서 {new}판으로 {count}곳이 바뀌었습니다. 수치와 의무가 바뀐 곳부터 보여 드립니다."
more_changes:
  en: "{count} more are listed by `mydata-bot changes` and the API."
  ko: "나머지 {count}곳은 `mydata-bot changes` 명령이나 API로 볼 수 있습니다."
was: {en: "Was, {page}:", ko: "이전 {page}:"}
now: {en: "Now, {page}:", ko: "현재 {page}:"}
removed_text: {en: "Removed, {page}:", ko: "삭제 {page}:"}
added_text: {en: "Added, {page}:", ko: "추가 {page}:"}
