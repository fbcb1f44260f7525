# Why a file was refused. The English is in ingestion/refusals.py.

refused_empty: {ko: "빈 파일입니다"}
refused_not_pdf: {ko: "PDF가 아닙니다"}
refused_office: {ko: "HWP, Word 등의 문서입니다. PDF로 내보낸 뒤 올려 주세요"}
refused_damaged: {ko: "PDF가 손상되어 읽을 수 없습니다"}
refused_password: {ko: "암호가 걸린 PDF입니다. 암호는 Slack 대화 상자, 웹 화면, --password로 입력할 수 있습니다"}
refused_wrong_password: {ko: "암호가 맞지 않습니다"}
refused_too_large: {ko: "크기 제한 {limit} MB를 넘습니다 (MAX_PDF_MB)"}
refused_too_many_pages: {ko: "쪽수 제한 {limit}쪽을 넘습니다 (MAX_PDF_PAGES)"}
refused_bad_name: {ko: "파일 이름은 경로나 제어 문자 없이 1~255자여야 합니다"}
