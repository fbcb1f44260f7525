# What changed between editions.

no_earlier_edition:
  en: "There is no earlier edition to compare with."
  ko: "비교할 이전 판이 없습니다."
no_changes:
  en: "The text of {document} is the same in editions {old} and {new}."
  ko: "{document}: {old}판과 {new}판의 내용이 같습니다."
changes_found:
  en: "{document} has {count:change/changes} from edition {old} to {new}. Figures and duties come first."
  ko: "{document}: {old}판에서 {new}판으로 {count}곳이 바뀌었습니다. 수치와 의무가 바뀐 곳부터 보여 드립니다."
more_changes:
  en: "{count} more follow. Say “more” for the next ones, or “as a file” for all."
  ko: "{count}곳이 더 있습니다. “다음”이라고 하시면 이어지고, “파일로”라고 하시면 전체를 보내 드립니다."
changes_about:
  en: "{document} has {count:change/changes} about “{subject}” from edition {old} to {new}."
  ko: "{document}: {old}판에서 {new}판으로 바뀐 곳 중 “{subject}” 관련은 {count}곳입니다."
changes_near:
  en: >-
    No change in {document} from edition {old} to {new} has the words “{subject}”. Changes in
    passages that a search for them finds: {count}. This list may be partial.
  ko: >-
    {document}: {old}판에서 {new}판으로 바뀐 곳에 “{subject}” 표현은 없습니다. 검색으로 찾은 대목에서는
    {count}곳이 바뀌었습니다. 빠진 곳이 있을 수 있습니다.
no_changes_about:
  en: >-
    No change in {document} from edition {old} to {new} has the words “{subject}”. The document
    may use other words, or another language.
  ko: >-
    {document}: {old}판에서 {new}판으로 바뀐 곳에 “{subject}” 표현은 없습니다. 문서에서는 다른 용어나
    언어를 쓸 수도 있습니다.
changes_file: {en: "Changes {old}-{new} {document}", ko: "변경 사항 {old}-{new}판 {document}"}
column_was: {en: "Was", ko: "이전"}
column_now: {en: "Now", ko: "현재"}
column_was_coming: {en: "Before {day}", ko: "{day} 전까지"}
column_now_coming: {en: "From {day}", ko: "{day}부터"}
column_important: {en: "Figure or duty", ko: "수치·의무"}
button_explain: {en: "Explain", ko: "설명 듣기"}
# What that button asks.
explain_changes:
  en: "Explain how edition {new} of {document} differs from edition {old}."
  ko: "{document}의 {old}판과 {new}판이 어떻게 다른지 설명해 주세요."
explain_changes_about:
  en: "Explain how edition {new} of {document} differs from edition {old} about {subject}."
  ko: "{document}의 {old}판과 {new}판이 {subject}에 관해 어떻게 다른지 설명해 주세요."
was: {en: "Was, {page}:", ko: "이전 {page}:"}
now: {en: "Now, {page}:", ko: "현재 {page}:"}
removed_text: {en: "Removed, {page}:", ko: "삭제 {page}:"}
added_text: {en: "Added, {page}:", ko: "추가 {page}:"}
was_coming: {en: "Before {day}, {page}:", ko: "{day} 전까지 {page}:"}
now_coming: {en: "From {day}, {page}:", ko: "{day}부터 {page}:"}
removed_text_coming: {en: "To be removed on {day}, {page}:", ko: "{day} 삭제 예정 {page}:"}
added_text_coming: {en: "To be added on {day}, {page}:", ko: "{day} 추가 예정 {page}:"}
