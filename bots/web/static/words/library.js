export default {
  library: ["Library", "문서함"],
  documents: ["{count} document|{count} documents", "문서 {count}개"],
  someDocuments: [
    "{found} of {count} document|{found} of {count} documents",
    "문서 {count}개 중 {found}개",
  ],
  emptyCollection: ["This collection has no documents yet.", "이 컬렉션에는 아직 문서가 없습니다."],
  adminsAdd: ["Only admins can add documents.", "문서는 관리자만 추가할 수 있습니다."],
  findDocument: ["Find by name or title", "이름이나 제목으로 찾기"],
  typeToNarrow: [
    "There is {count} more. Type to narrow the list.|There are {count} more. Type to narrow the list.",
    "{count}개가 더 있습니다. 검색어를 입력해 좁혀 보세요.",
  ],
  format: ["Format", "형식"],
  everyFormat: ["Every format", "모든 형식"],
  show: ["Which documents", "표시할 문서"],
  everyDocument: ["Every document", "모든 문서"],
  revised: ["With several editions", "여러 판이 있는 문서"],
  scanned: ["Read by OCR", "OCR로 읽은 문서"],
  troubled: ["With reading problems", "읽기 문제가 있는 문서"],
  order: ["Order", "정렬"],
  byName: ["By name", "이름순"],
  newestFirst: ["Newest first", "최신순"],
  pages: ["{count} page|{count} pages", "{count}쪽"],
  tables: ["{count} table|{count} tables", "표 {count}개"],
  ocr_pages: ["{count} page read by OCR|{count} pages read by OCR", "OCR로 읽은 페이지 {count}개"],
  pending_pages: [
    "pictures on {count} page still to be read|pictures on {count} pages still to be read",
    "그림을 아직 읽지 않은 페이지 {count}개",
  ],
  partly_read_pages: [
    "page {pages} was read only in part|pages {pages} were read only in part",
    "일부만 읽은 페이지: {pages}",
  ],
  unordered_pages: [
    "the layout of page {pages} was lost|the layout of pages {pages} was lost",
    "문단과 표를 구분하지 못한 페이지: {pages}",
  ],
  pages_with_omissions: [
    "struck or hidden words left out of page {pages}|struck or hidden words left out of pages {pages}",
    "취소선이나 숨은 글자를 뺀 페이지: {pages}",
  ],
  unreadable_pages: [
    "page {pages} is unreadable|pages {pages} are unreadable",
    "읽지 못한 페이지: {pages}",
  ],

  // Collections
  collection: ["Collection", "컬렉션"],
  collectionRule: [
    "Name a collection. Use up to 64 letters, digits, hyphens and underscores.",
    "컬렉션 이름을 입력하세요. 문자, 숫자, -, _를 64자까지 쓸 수 있습니다.",
  ],
  newCollection: ["This is a new collection.", "새 컬렉션입니다."],
  sameCollection: [
    "“{typed}” and “{known}” are the same collection.",
    "“{typed}”, “{known}” 모두 같은 컬렉션을 가리킵니다.",
  ],
  openToAll: [
    "Everyone who uses the bot can read “{collection}”.",
    "“{collection}” 컬렉션은 봇을 쓰는 모든 사람이 볼 수 있습니다.",
  ],
  openToSome: [
    "Only admins, those who are granted it, and channels bound to it can read “{collection}”.",
    "“{collection}” 컬렉션은 관리자, 권한을 받은 사람, 여기에 연결된 채널만 볼 수 있습니다.",
  ],

  // Adding
  drop: [
    "Drop or choose files to add to “{collection}”",
    "“{collection}” 컬렉션에 추가할 파일을 끌어다 놓거나 선택하세요",
  ],
  dropHint: [
    "PDF, HWP, Word, PowerPoint, Excel, text, pictures or a zip, up to {limit} MB each",
    "PDF, HWP, Word, PowerPoint, Excel, 텍스트, 이미지, zip · 파일당 최대 {limit} MB",
  ],
  addTo: ["Add to “{collection}”?", "“{collection}” 컬렉션에 추가할까요?"],
  addCount: ["Add {count} file|Add {count} files", "파일 {count}개 추가"],
  plan_new: ["A new document.", "새 문서로 추가됩니다."],
  plan_new_edition: [
    "A new edition of {document}. Answers will come from it instead of edition {edition}.",
    "{document} 문서의 새 판이 됩니다. 이후에는 {edition}판 대신 이 파일로 답합니다.",
  ],
  plan_already_here: ["Already here as {document}.", "이미 등록된 파일입니다: {document}"],
  plan_older_edition: [
    "Already here as edition {same} of {document}. Edition {edition} stays current.",
    "{document} 문서의 {same}판으로 이미 등록되어 있습니다. 현행은 그대로 {edition}판입니다.",
  ],
  plan_restores: [
    "This is edition {same} of {document}, which was rolled back. It becomes current again.",
    "{document} 문서에서 되돌렸던 {same}판입니다. 다시 현행이 됩니다.",
  ],
  plan_joins: [
    "{name} is a document of its own now. It will become the next edition of {document}, and answers will come from it alone.",
    "{name} 문서는 지금 별도의 문서입니다. {document} 문서의 다음 판으로 합쳐지며, 이전 판은 답변에 쓰이지 않습니다.",
  ],
  plan_too_large: ["It is over the limit of {limit} MB.", "크기 제한 {limit} MB를 넘습니다."],
  sameAsOlder: [
    "But it is the same file as edition {same} ({sameName}), which is not the current one.",
    "다만 현행이 아닌 {same}판({sameName})과 같은 파일입니다.",
  ],
  repeatedName: [
    "A file above has the same name, and this one would replace it.",
    "위에 같은 이름의 파일이 있어, 이 파일이 그것을 대체하게 됩니다.",
  ],
  unreadableFile: [
    "{name} cannot be read. If it is a folder, drop the files in it, or a zip of it.",
    "{name} 항목을 읽을 수 없습니다. 폴더라면 안의 파일이나 zip 파일을 올려 주세요.",
  ],
  uploads: ["Uploads", "올린 파일"],
  failures: ["{count} not added", "실패 {count}개"],
  showAll: ["Show all {count}", "{count}개 모두 보기"],
  showFewer: ["Show fewer", "접기"],
  clearFinished: ["Clear finished", "끝난 항목 지우기"],
  upload_waiting: [
    "Waiting to be sent. Keep this tab open.",
    "전송 대기 중입니다. 이 탭을 닫지 마세요.",
  ],
  upload_sending: ["Sending. Keep this tab open.", "전송 중입니다. 이 탭을 닫지 마세요."],
  queued: ["Received, and waiting to be read", "접수됨, 읽기 대기 중"],
  reading: ["Reading", "읽는 중"],
  rereading: ["Reading again", "다시 읽는 중"],
  pagesRead: ["page {done} of {total}", "{total}쪽 중 {done}쪽"],
  added: ["Added", "추가됨"],
  replaced: ["Now edition {edition}", "{edition}판으로 등록됨"],
  unchanged: ["Already here, in {document}", "이미 등록된 파일: {document}"],
  refused: ["Not added: {reason}", "추가하지 못했습니다: {reason}"],
  cancelled: ["Cancelled", "취소됨"],
  archive: [
    "{count} file inside, {refused} refused|{count} files inside, {refused} refused",
    "안에 든 파일 {count}개, 거부 {refused}개",
  ],
  eachFile: ["What became of each", "파일별 결과"],
  locked: ["{name} needs its password.", "{name} 파일의 암호를 입력해 주세요."],
  passwordField: ["The file's password", "파일 암호"],
  unlock: ["Open and add", "암호 풀고 추가"],
  resembles: [
    "It closely resembles {document}. Does it replace that?",
    "{document} 문서와 매우 비슷합니다. 그 문서를 대체할까요?",
  ],
  replace: ["Replace", "대체"],
  replaceSure: ["Replace {document}?", "{document} 문서를 대체할까요?"],
  chooseAgain: ["Choose it again to unlock it", "파일을 다시 선택해 열기"],
  notThatFile: ["That is not {name}.", "{name} 파일이 아닙니다."],
  keepBoth: ["Keep both", "둘 다 유지"],
  looksLike: [
    "It looks like {document} in “{collection}”. Added here, it could be read by more people.",
    "“{collection}” 컬렉션의 {document} 문서로 보입니다. 여기에 추가하면 더 많은 사람이 볼 수 있습니다.",
  ],
  addBeside: ["Add it to “{collection}”", "“{collection}”에 추가"],
  addAnyway: ["Add to “{collection}” anyway", "그래도 “{collection}”에 추가"],
  leaveOut: ["Do not add", "추가 안 함"],

  // What a source waits for a yes to
  sourceAsks: [
    "A synced source waits for your yes. See Sources, under Admin.",
    "확인을 기다리는 동기화 원본이 있습니다. 관리 화면의 “동기화”를 확인하세요.",
  ],
  wouldWithdraw: [
    "{count} document has gone from it. A drive that is not mounted looks the same, so it is still answered from.|{count} documents have gone from it. A drive that is not mounted looks the same, so they are still answered from.",
    "문서 {count}개가 원본에서 사라졌습니다. 드라이브 연결이 끊긴 것일 수도 있어 아직 답변에 쓰고 있습니다.",
  ],
  heldFiles: [
    "{count} file is held back. It may be a document that an admin removed, or that fewer people see.|{count} files are held back. Each may be a document that an admin removed, or that fewer people see.",
    "파일 {count}개를 보류했습니다. 관리자가 삭제했거나 열람 범위가 더 좁은 문서일 수 있습니다.",
  ],
  goAhead: ["Go ahead", "그대로 진행"],
  goAheadSure: ["Bring “{collection}” into step?", "“{collection}” 컬렉션을 원본에 맞출까요?"],
  goAheadDetail: [
    "Documents to withdraw: {vanished}. Files to add: {held}.",
    "문서 {vanished}개를 답변에서 제외하고, 파일 {held}개를 추가합니다.",
  ],
  count_returned: ["back again", "복귀"],
  count_held: ["held back", "보류"],

  // One document
  documentIsGone: [
    "This document is not here. It may have been moved or removed.",
    "문서를 찾을 수 없습니다. 이동되었거나 삭제되었을 수 있습니다.",
  ],
  read: ["Read", "읽기"],
  askAbout: ["Ask about it", "이 문서에 질문"],
  watch: ["Tell me of new editions", "새 판 알림 받기"],
  editions: ["Editions", "판 목록"],
  current: ["Current", "현행"],
  coming: ["Not yet in force", "시행 전"],
  dayOfForce: ["Day of force", "시행일"],
  setDay: ["Set the day", "시행일 지정"],
  setDayHint: [
    "Answers come from this edition from that day on. Without a day, it applies at once.",
    "그날부터 이 판으로 답합니다. 비워 두면 바로 적용합니다.",
  ],
  addDayHint: [
    "Optional. Without it, the day that the document states is used.",
    "선택 사항입니다. 비워 두면 문서에 적힌 시행일을 따릅니다.",
  ],
  forceByDocument: ["in force from {day}, as it states", "{day} 시행(문서에 적힌 날)"],
  forceByAdmin: ["in force from {day}, as an admin gave it", "{day} 시행(관리자가 지정)"],
  forceUnclear: [
    "which day is “{written}”? Set its day of force",
    "시행일 “{written}”은(는) 어느 날인가요? 시행일을 지정해 주세요",
  ],
  newEdition: ["New edition", "새 판 올리기"],
  move: ["Move", "이동"],
  moveSure: [
    "Move {document} out of “{collection}”?",
    "{document} 문서를 “{collection}” 컬렉션에서 옮길까요?",
  ],
  moveTo: ["To the collection", "옮길 컬렉션"],
  moveDetail: [
    "All its editions go with it. Answers that already quoted it keep those words.",
    "모든 판이 함께 이동합니다. 이미 이 문서를 인용한 답변의 인용문은 그대로 남습니다.",
  ],
  moved: ["Moved to “{collection}”.", "“{collection}” 컬렉션으로 옮겼습니다."],
  remove: ["Remove", "삭제"],
  removeSure: ["Remove {document}?", "{document} 문서를 삭제할까요?"],
  removeDetail: [
    "This cannot be undone.|All {count} editions are deleted. This cannot be undone.",
    "판 {count}개가 모두 삭제되며 되돌릴 수 없습니다.",
  ],
  undoInstead: [
    "To take back only a wrong file, use Separate or Delete this edition instead.",
    "잘못 올린 파일만 되돌리려면 “분리”나 “이 판 삭제”를 사용하세요.",
  ],
  makeCurrent: ["Make current", "현행으로 지정"],
  makeCurrentSure: ["Make edition {edition} current?", "{edition}판을 현행으로 지정할까요?"],
  makeCurrentDetail: [
    "Answers will come from edition {edition} ({document}) instead of edition {now}, which is kept.",
    "이후에는 {now}판 대신 {edition}판({document})으로 답합니다. {now}판도 보관됩니다.",
  ],
  separate: ["Separate", "분리"],
  separateSure: [
    "Make {document} a document of its own?",
    "{document} 파일을 별도의 문서로 분리할까요?",
  ],
  separateDetail: [
    "It leaves this document, and answers will come from both.|The {count} editions that came with it leave this document, and answers will come from both.",
    "함께 들어온 판 {count}개가 이 문서에서 분리되고, 이후에는 두 문서 모두 답변에 쓰입니다.",
  ],
  deleteEdition: ["Delete this edition", "이 판 삭제"],
  deleteEditionSure: [
    "Delete edition {edition} ({document})?",
    "{edition}판({document})을 삭제할까요?",
  ],
  thenCurrent: [
    "The current edition here will be {edition} ({document}).",
    "이 문서의 현행은 {edition}판({document})이 됩니다.",
  ],
  changes: ["Changes", "변경 내용"],
  findChange: ["Find a change", "변경 내용에서 찾기"],
  changesFound: [
    "{count} change from edition {old} to {new}|{count} changes from edition {old} to {new}",
    "{old}판에서 {new}판으로 바뀐 곳 {count}개",
  ],
  was: ["Was", "이전"],
  now: ["Now", "현재"],
  removedText: ["Removed", "삭제"],
  addedText: ["Added", "추가"],
  wasComing: ["Before {day}", "{day} 전까지"],
  nowComing: ["From {day}", "{day}부터"],
  removedTextComing: ["To be removed on {day}", "{day} 삭제 예정"],
  addedTextComing: ["To be added on {day}", "{day} 추가 예정"],
};
